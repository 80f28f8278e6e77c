"""What becomes of a test that needs something absent."""

import os
import unittest


def skip(reason):
    """CI installs everything, so there a skip is a fault."""
    raise (AssertionError if "LDB_NO_SKIPS" in os.environ else unittest.SkipTest)(reason)
