# What `cmake --install` puts in place, and the Debian package that `cpack` makes of it.
include(GNUInstallDirs)

install(TARGETS ldb)

find_program(GZIP gzip REQUIRED)
foreach(page ldb.6 ldbrc.5 ldb-event.7 ldb-protocol.7)
    set(packed ${PROJECT_BINARY_DIR}/${page}.gz)
    add_custom_command(OUTPUT ${packed} DEPENDS ${PROJECT_SOURCE_DIR}/man/${page}
        COMMAND ${GZIP} -9nc ${PROJECT_SOURCE_DIR}/man/${page} > ${packed})
    list(APPEND packed_pages ${packed})
    string(REGEX MATCH "[0-9]$" section ${page})
    install(FILES ${packed} DESTINATION ${CMAKE_INSTALL_MANDIR}/man${section})
endforeach()
add_custom_target(manual ALL DEPENDS ${packed_pages})

install(FILES examples/ldbrc DESTINATION ${CMAKE_INSTALL_DOCDIR}/examples)
install(FILES README.md CHANGELOG.md DESTINATION ${CMAKE_INSTALL_DOCDIR})
install(FILES LICENSE RENAME copyright DESTINATION ${CMAKE_INSTALL_DOCDIR})
install(DIRECTORY docs DESTINATION ${CMAKE_INSTALL_DOCDIR})
install(FILES packaging/ldb.bash RENAME ldb
    DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
install(FILES packaging/_ldb DESTINATION ${CMAKE_INSTALL_DATADIR}/zsh/vendor-completions)
install(FILES packaging/ldb.service DESTINATION lib/systemd/user)

set(CPACK_GENERATOR DEB)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The ldb maintainers")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "Long Distance Backgammon: play backgammon by e-mail")
set(CPACK_PACKAGE_DESCRIPTION "Reads your mail for moves, shows the game in the terminal and mails
your reply, with dice that neither side can choose. Also plays against
you, analyzes matches and replays match files.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION games)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "ca-certificates, bsd-mailx | mailx")
include(CPack)
