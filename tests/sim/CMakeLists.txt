foreach(chip msp430f1611 msp430f2618 msp430f5529 atmega128)
  tinylimb_add_firmware(sim_runtime_${chip} CHIP ${chip} SOURCES runtime.cpp)
endforeach()
tinylimb_add_firmware(sim_runtime_atmega328p CHIP atmega328p COMPILER clang SOURCES runtime.cpp)
if(TINYLIMB_MSP430_GCC)
  tinylimb_add_firmware(sim_runtime_msp430f149 CHIP msp430f149 COMPILER gcc OPT -Os SOURCES runtime.cpp)
  tinylimb_add_firmware(sim_runtime_msp430f5438a CHIP msp430f5438a COMPILER gcc-large SOURCES runtime.cpp)
else()
  tinylimb_add_firmware(sim_runtime_msp430f149 CHIP msp430f149 OPT -Os SOURCES runtime.cpp)
  tinylimb_add_firmware(sim_runtime_msp430f5438a CHIP msp430f5438a SOURCES runtime.cpp)
endif()

foreach(chip msp430f1611 atmega328p)
  tinylimb_add_firmware(sim_behaviour_${chip} CHIP ${chip} SOURCES behaviour.cpp)
endforeach()
tinylimb_add_firmware(sim_product CHIP msp430f1611 SOURCES product.cpp)

tinylimb_add_python_test(simulator SOURCES test_runner.py test_msp430.py test_msp430x.py test_cortex_m.py test_mspdebug.py
                         test_baseline.py)
