tinylimb_add_python_test(packages SOURCES test_packages.py ENV VERSION=${PROJECT_VERSION})
tinylimb_add_python_test(arduino SOURCES test_arduino.py ENV VERSION=${PROJECT_VERSION})
