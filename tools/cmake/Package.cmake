# `cpack` in the build folder makes a .deb. It needs dpkg-dev and file, to work out the dependencies.

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The tilesift authors")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION text)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
include(CPack)
