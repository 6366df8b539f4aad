"""The methods that score a catalogue for one taste."""
