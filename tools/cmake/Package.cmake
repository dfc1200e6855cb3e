# `cpack` in the build folder makes a .deb. It needs dpkg-dev and file, to work out the dependencies.

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The tilesift authors")
set(CPACK_SET_DESTDIR ON) # so that the install rules see the real prefix
set(CPACK_INSTALL_PREFIX /usr)
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION text)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS "libarchive13, libedit2, libxlsxwriter4") # They are loaded at run time, where dpkg cannot see them.
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS_POLICY ">=")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "libzstd-dev, zlib1g-dev, libutf8proc-dev, libjansson-dev, libgmp-dev, libexpat1-dev, libpcre2-dev") # for libtilesift.a
if(-lisal IN_LIST TILESIFT_LIBRARY_FLAGS)
    string(APPEND CPACK_DEBIAN_PACKAGE_SUGGESTS ", libisal-dev")
endif()
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION
    "tilesift scores every entry of a word list and writes a CSV report. It also
counts and lists darts checkouts, and plays the crossword game on any board.
This package has the program, the C library and its headers.")
set(CPACK_PRE_BUILD_SCRIPTS "${CMAKE_CURRENT_LIST_DIR}/DebianLayout.cmake")
include(CPack)
