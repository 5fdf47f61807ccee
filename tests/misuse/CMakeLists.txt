tinylimb_add_python_test(misuse SOURCES test_misuse.py ENV COMPILERS=avr-gcc)
tinylimb_add_python_test(misuse_on_more_compilers SOURCES test_misuse.py ENV COMPILERS=gcc,msp430-clang FULL)
