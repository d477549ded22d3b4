"""How translated a text sounds, and what would change that."""

from styleprofile.translationese.assessment import Assessment, Shift, assess

__all__ = ["Assessment", "Shift", "assess"]
