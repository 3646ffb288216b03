# Installing, and packaging with CPack.

include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

install(TARGETS sluice_static sluice_shared sluice_default EXPORT sluice
        INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY include/sluice TYPE INCLUDE)
install(FILES LICENSE DESTINATION ${CMAKE_INSTALL_DOCDIR} RENAME copyright)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/sluice)
install(EXPORT sluice NAMESPACE sluice:: FILE sluice-targets.cmake DESTINATION ${package_folder})
write_basic_package_version_file(sluice-config-version.cmake COMPATIBILITY SameMajorVersion)
install(FILES cmake/sluice-config.cmake ${PROJECT_BINARY_DIR}/sluice-config-version.cmake
        DESTINATION ${package_folder})

# Paths in sluice.pc start from its own folder, so the tarball works wherever it is unpacked.
file(RELATIVE_PATH pc_to_include ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig
     ${CMAKE_INSTALL_FULL_INCLUDEDIR})
if(YAJL_STATIC_LIBRARY)
  set(pc_libraries "-lyajl_s -ldeflate -liberty -lresolv")
elseif(NOT SLUICE_GRAPH_ONLY)
  set(pc_libraries "-lyajl -ldeflate -liberty -lresolv")
endif()
configure_file(packaging/sluice.pc.in sluice.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/sluice.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

if(SLUICE_GRAPH_ONLY)
  return()
endif()

install(TARGETS sluice EXPORT sluice)
# The licences of the libraries that the program contains ask for their notices.
function(install_notice archive package name)
  if(${archive})
    file(REAL_PATH /usr/share/doc/${package}/copyright notice)
    install(FILES ${notice} RENAME copyright.${name} DESTINATION ${CMAKE_INSTALL_DOCDIR} OPTIONAL)
  endif()
endfunction()
install_notice(YAJL_STATIC_LIBRARY libyajl-dev yajl)
install_notice(DEFLATE_STATIC_LIBRARY libdeflate-dev libdeflate)
install_notice(IBERTY_LIBRARY libiberty-dev libiberty)
install_notice(RESOLV_STATIC_LIBRARY libc6-dev glibc)
install(DIRECTORY docs/ DESTINATION ${CMAKE_INSTALL_DOCDIR})
install(DIRECTORY examples DESTINATION ${CMAKE_INSTALL_DOCDIR})
install(FILES packaging/sluice.bash RENAME sluice
        DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
install(FILES packaging/sluice.zsh RENAME _sluice
        DESTINATION ${CMAKE_INSTALL_DATADIR}/zsh/site-functions)

if(NOT CMAKE_CROSSCOMPILING)
  add_custom_command(OUTPUT sluice.1 COMMAND sluice --man-page > sluice.1 DEPENDS sluice)
  add_custom_target(sluice_manual ALL DEPENDS sluice.1)
  install(FILES ${PROJECT_BINARY_DIR}/sluice.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
endif()

set(other_names sluice-cc sluice-c++)
if(SLUICE_BRIL_TOOLS)
  list(APPEND other_names bril2json bril2txt brili brilck)
endif()
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/links)
foreach(name IN LISTS other_names)
  file(CREATE_LINK sluice ${PROJECT_BINARY_DIR}/links/${name} SYMBOLIC)
  install(FILES ${PROJECT_BINARY_DIR}/links/${name} TYPE BIN)
endforeach()

if(PROJECT_IS_TOP_LEVEL)
  set(CPACK_GENERATOR TGZ)
  find_program(DPKG_SHLIBDEPS dpkg-shlibdeps)
  if(DPKG_SHLIBDEPS)
    list(APPEND CPACK_GENERATOR DEB)
  endif()
  set(CPACK_STRIP_FILES ON)
  set(CPACK_PACKAGE_CONTACT "The Sluice project")
  set(CPACK_PACKAGE_DESCRIPTION
      "Analyses, optimises, runs and draws programs, as a command and as a C library.")
  set(CPACK_PACKAGE_FILE_NAME sluice-${PROJECT_VERSION}-${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR})
  set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
  # For linking with libsluice.a.
  set(CPACK_DEBIAN_PACKAGE_DEPENDS "libyajl-dev, libdeflate-dev, libiberty-dev")
  set(CPACK_DEBIAN_PACKAGE_SUGGESTS "nodejs, llvm, clang")
  set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
  set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
  include(CPack)
endif()
