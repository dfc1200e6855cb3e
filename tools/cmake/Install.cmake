# What `cmake --install` and CPack deliver.

include(GNUInstallDirs)
include(CMakePackageConfigHelpers)
set(package_dir "${CMAKE_INSTALL_LIBDIR}/cmake/tilesift")
set(generated "${CMAKE_CURRENT_BINARY_DIR}")

install(TARGETS tilesift)
install(TARGETS tilesift_shared tilesift_static EXPORT tilesift INCLUDES DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}")
install(DIRECTORY include/tilesift TYPE INCLUDE)
install(DIRECTORY "${PROJECT_SOURCE_DIR}/docs" TYPE DOC)
install(FILES "${PROJECT_SOURCE_DIR}/README.md" "${PROJECT_SOURCE_DIR}/CHANGELOG.md" TYPE DOC)
install(FILES "${PROJECT_SOURCE_DIR}/LICENSE" TYPE DOC RENAME copyright)
install(DIRECTORY "${PROJECT_SOURCE_DIR}/tools/cluster" DESTINATION "${CMAKE_INSTALL_DATADIR}/tilesift" USE_SOURCE_PERMISSIONS)

install(EXPORT tilesift NAMESPACE tilesift:: DESTINATION "${package_dir}" FILE tilesift-config.cmake)
write_basic_package_version_file("${generated}/tilesift-config-version.cmake" COMPATIBILITY AnyNewerVersion)
install(FILES "${generated}/tilesift-config-version.cmake" DESTINATION "${package_dir}")

list(JOIN TILESIFT_LIBRARY_FLAGS " " private_flags)
function(tilesift_write_pkg_config kind libdir includedir)
    configure_file("${CMAKE_CURRENT_FUNCTION_LIST_DIR}/tilesift.pc.in" "${generated}/${kind}/tilesift.pc" @ONLY)
endfunction()

# Paths start from the file's own place, so that the prefix can be chosen when installing. Under /usr they are
# plain, since pkg-config leaves out the system's folders only if it recognises them.
file(RELATIVE_PATH include_from_here "${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig" "${CMAKE_INSTALL_FULL_INCLUDEDIR}")
get_filename_component(system_libdir "${CMAKE_INSTALL_LIBDIR}" ABSOLUTE BASE_DIR /usr)
get_filename_component(system_includedir "${CMAKE_INSTALL_INCLUDEDIR}" ABSOLUTE BASE_DIR /usr)
tilesift_write_pkg_config(movable "\${pcfiledir}/.." "\${pcfiledir}/${include_from_here}")
tilesift_write_pkg_config(system "${system_libdir}" "${system_includedir}")
install(CODE [[
    set(pkg_config_kind movable)
    if(CMAKE_INSTALL_PREFIX STREQUAL /usr)
        set(pkg_config_kind system)
    endif()]])
install(FILES "${generated}/\${pkg_config_kind}/tilesift.pc" DESTINATION "${CMAKE_INSTALL_LIBDIR}/pkgconfig")

function(tilesift_install_manual kind name destination)
    add_custom_command(OUTPUT "${generated}/${kind}.out" COMMAND tilesift-manual ${kind} "${generated}/${kind}.out" VERBATIM
                       DEPENDS tilesift-manual)
    add_custom_target(tilesift_${kind} ALL DEPENDS "${generated}/${kind}.out")
    install(FILES "${generated}/${kind}.out" DESTINATION "${destination}" RENAME ${name})
endfunction()

if(NOT CMAKE_CROSSCOMPILING OR CMAKE_CROSSCOMPILING_EMULATOR)
    tilesift_install_manual(man tilesift.1 "${CMAKE_INSTALL_MANDIR}/man1")
    tilesift_install_manual(bash tilesift "${CMAKE_INSTALL_DATADIR}/bash-completion/completions")
    tilesift_install_manual(zsh _tilesift "${CMAKE_INSTALL_DATADIR}/zsh/site-functions")
    tilesift_install_manual(fish tilesift.fish "${CMAKE_INSTALL_DATADIR}/fish/vendor_completions.d")
else()
    message(STATUS "The man page and completions are left out, as making them needs CMAKE_CROSSCOMPILING_EMULATOR")
endif()
