from host_tests.tools.flash.conftest import laptop, nothing_real  # noqa: F401
