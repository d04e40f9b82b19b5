"""Voice chat's signalling. The audio goes between browsers, never through here; see docs/voice.md."""
