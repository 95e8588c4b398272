glaise_tests(studio studio_view)
