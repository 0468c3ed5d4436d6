//go:build unix

package starters

import (
	"os"
	"path/filepath"
	"testing"
)

func TestAnOldOrBrokenToolchainIsNotTheGamesFault(t *testing.T) {
	for script, usable := range map[string]bool{
		"echo 8.0.100": true,
		"echo 6.0.400": false,
		"echo No .NET SDKs were found.; exit 145": false,
	} {
		dir := t.TempDir()
		t.Setenv("PATH", dir)
		if err := os.WriteFile(filepath.Join(dir, "dotnet"), []byte("#!/bin/sh\n"+script+"\n"), 0o755); err != nil {
			t.Fatal(err)
		}
		if err := checkToolchain(t.Context(), "csharp"); (err == nil) != usable {
			t.Errorf("with a dotnet that does %q, got %v", script, err)
		}
	}
}
