# CPack runs this on the staged files, to give them the places and forms that Debian expects.

set(share "${CPACK_TEMPORARY_DIRECTORY}${CPACK_INSTALL_PREFIX}/share")
if(EXISTS "${share}/zsh/site-functions")
    file(RENAME "${share}/zsh/site-functions" "${share}/zsh/vendor-completions")
    execute_process(COMMAND gzip -9n "${share}/man/man1/tilesift.1" COMMAND_ERROR_IS_FATAL ANY)
endif()
