"""The same for `kortkamp party`: phones lock, reload and arrive, and the laptop stalls and restarts."""
