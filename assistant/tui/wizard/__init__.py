"""The enrolment wizard. Its last step, choosing a model, also stands alone."""

from assistant.tui.wizard.model import ModelScreen
from assistant.tui.wizard.screen import WizardScreen

__all__ = ["ModelScreen", "WizardScreen"]
