# Run by scripts/simulate: builds SOURCE for CHIP, with COMPILER and FLAGS, into the file IMAGE.
cmake_minimum_required(VERSION 3.21)
include(${CMAKE_CURRENT_LIST_DIR}/firmware.cmake)
tinylimb_firmware_tools("${CHIP}" "${COMPILER}" ${TINYLIMB_FIRMWARE_DIR}/runtime)
if("-Os" IN_LIST FLAGS)
  list(APPEND FLAGS ${firmware_size_flags})
endif()
tinylimb_drop_false_warnings(FLAGS)
execute_process(COMMAND ${firmware_compiler} ${firmware_flags} ${TINYLIMB_FIRMWARE_FLAGS} -O2 ${FLAGS}
                        -c ${SOURCE} -o ${IMAGE}.o COMMAND_ERROR_IS_FATAL ANY)
execute_process(COMMAND ${firmware_linker} ${IMAGE}.o ${firmware_startup} ${firmware_runtime} -o ${IMAGE}
                COMMAND_ERROR_IS_FATAL ANY)
