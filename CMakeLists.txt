# 3.28 turns on scanning for C++ modules, which crashes under Emscripten.
cmake_minimum_required(VERSION 3.25)
project(celldial LANGUAGES CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
option(CELLDIAL_SANITIZE "Build natively with the address and undefined-behaviour sanitizers" OFF)
option(CELLDIAL_FUZZ "Build the readers' fuzzer instead of the tests; needs Clang" OFF)
option(CELLDIAL_MATCH_WASM "Build natively with the 128-bit vector instructions that WebAssembly has" OFF)

# All dependencies are headers alone, so the host's copies serve WebAssembly too. They are linked into a folder of
# their own because their parent, such as /usr/include, may also hold the host's C library.
set(third_party ${CMAKE_BINARY_DIR}/third_party)
file(MAKE_DIRECTORY ${third_party})
foreach(header Eigen/Core fast_float/fast_float.h boost/version.hpp doctest/doctest.h)
  cmake_path(GET header PARENT_PATH library)
  find_path(${library}_PARENT ${header} PATH_SUFFIXES eigen3 PATHS /opt/homebrew/include NO_CMAKE_FIND_ROOT_PATH REQUIRED)
  file(CREATE_LINK ${${library}_PARENT}/${library} ${third_party}/${library} SYMBOLIC)
endforeach()

add_compile_options(-Wall -Wextra -pthread -ffp-contract=off -fno-math-errno -ffile-prefix-map=${CMAKE_SOURCE_DIR}=.)
add_link_options(-pthread)
if(EMSCRIPTEN)
  # Not relaxed SIMD: Node 20 refuses it.
  add_compile_options(-msimd128 -fwasm-exceptions)
  add_link_options(-msimd128 -fwasm-exceptions)
elseif(CELLDIAL_SANITIZE)
  add_compile_options(-O1 -g1 -fsanitize=address,undefined -fno-sanitize-recover=all -D_GLIBCXX_ASSERTIONS)
  add_link_options(-fsanitize=address,undefined)
elseif(CELLDIAL_MATCH_WASM AND CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  add_compile_options(-msse4.2 -mno-avx)
endif()

file(GLOB_RECURSE core_sources CONFIGURE_DEPENDS core/*.cpp)
add_library(celldial_core STATIC ${core_sources})
target_include_directories(celldial_core PUBLIC core)
target_include_directories(celldial_core SYSTEM PUBLIC ${third_party})
target_precompile_headers(celldial_core PUBLIC <Eigen/Core>)

add_executable(core_bench EXCLUDE_FROM_ALL bench/native/driver.cpp)
target_link_libraries(core_bench PRIVATE celldial_core)

if(EMSCRIPTEN)
  set(runtime_options -sALLOW_MEMORY_GROWTH -sMAXIMUM_MEMORY=4GB -sINITIAL_MEMORY=32MB -sSTACK_SIZE=1MB
    -sDEFAULT_PTHREAD_STACK_SIZE=1MB -Wno-version-check -Wno-pthreads-mem-growth)
  target_link_options(core_bench PRIVATE ${runtime_options} -sENVIRONMENT=node -sEXIT_RUNTIME)
  set_target_properties(core_bench PROPERTIES SUFFIX .cjs)

  file(GLOB binding_sources CONFIGURE_DEPENDS wasm/*.cpp)
  add_executable(core ${binding_sources})
  target_link_libraries(core PRIVATE celldial_core embind)
  set_target_properties(core PROPERTIES SUFFIX .mjs RUNTIME_OUTPUT_DIRECTORY ${CMAKE_SOURCE_DIR}/wasm/generated)
  target_link_options(core PRIVATE ${runtime_options}
    "SHELL:--emit-tsd core.d.mts" -sMODULARIZE -sEXPORT_ES6 -sENVIRONMENT=web,worker,node -sFILESYSTEM=0
    -sPTHREAD_POOL_SIZE=Module.poolSize -sDYNAMIC_EXECUTION=0 -sEMBIND_AOT -sEXPORT_EXCEPTION_HANDLING_HELPERS
    -sEXPORTED_RUNTIME_METHODS=PThread)
elseif(CELLDIAL_FUZZ)
  file(GLOB fuzzed_sources CONFIGURE_DEPENDS core/base/job.cpp core/matrix/*.cpp core/parse/*.cpp tests/fuzz/*.cpp)
  add_executable(fuzz_readers ${fuzzed_sources})
  target_include_directories(fuzz_readers PRIVATE core ${third_party})
  target_compile_options(fuzz_readers PRIVATE -fsanitize=fuzzer)
  target_link_options(fuzz_readers PRIVATE -fsanitize=fuzzer)
  set_target_properties(celldial_core PROPERTIES EXCLUDE_FROM_ALL ON)
else()
  file(GLOB test_sources CONFIGURE_DEPENDS tests/core/*.cpp)
  add_executable(core_tests ${test_sources})
  target_link_libraries(core_tests PRIVATE celldial_core)
endif()
