"""Voice chat's signalling. The audio never passes through here; see docs/operating/voice.md."""
