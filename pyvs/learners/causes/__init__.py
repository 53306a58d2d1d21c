"""Find the causes of a failure by running it under other settings. See docs/causes.md."""

from pyvs.learners.causes.inquiry import Causes, Inquiry

__all__ = ["Causes", "Inquiry"]
