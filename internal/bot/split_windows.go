package bot

import "golang.org/x/sys/windows"

// splitCommand splits a command-line argument as this system's shell would.
func splitCommand(text string) ([]string, error) { return windows.DecomposeCommandLine(text) }
