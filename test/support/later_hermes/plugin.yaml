name: later_hermes
