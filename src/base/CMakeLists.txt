ldb_library(ldb_base
    address.cpp charset.cpp doorbell.cpp encodings.cpp files.cpp printable.cpp shell.cpp text.cpp)
