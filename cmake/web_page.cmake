# Joins the files of a web page into one C++ string, without Node.
# usage: cmake -DPAGE=FILE.html "-DPARTS=FILE.css FILE.js..." -DOUTPUT=FILE -P cmake/web_page.cmake
#
# A module must follow those that it imports. They come to share one scope, so their private names
# must differ. Marks other than @STYLE@ and @SCRIPT@ are left for ldb to fill in.
cmake_minimum_required(VERSION 3.22)

separate_arguments(PARTS)
set(style "")
set(script "")
foreach(part IN LISTS PARTS)
    file(READ "${part}" text)
    if(part MATCHES "css$")
        string(APPEND style "${text}")
    else()
        string(APPEND script "\n${text}")
    endif()
endforeach()
string(REGEX REPLACE "\nimport {[^}]*} from \"[^\"]*\";" "" script "${script}")
string(REPLACE "\nexport " "\n" script "${script}")
# Comments and indentation are a third of the source.
string(REGEX REPLACE "/\\*\\*[^*]*\\*+([^/*][^*]*\\*+)*/" "" script "${script}")
string(REGEX REPLACE "\n *//[^\n]*" "" script "${script}")
string(REGEX REPLACE "\n[ \n]+" "\n" script "${script}")

file(READ "${PAGE}" page)
string(REPLACE "@STYLE@" "${style}" page "${page}")
string(REPLACE "@SCRIPT@" "${script}" page "${page}")
file(WRITE "${OUTPUT}" "R\"page(${page})page\"\n")
