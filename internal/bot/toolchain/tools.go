package toolchain

import (
	"fmt"
	"runtime"
	"slices"
)

// Tool is something that a user installs.
type Tool struct {
	Name string
	// Programs are the commands that it brings. The first reports its version.
	Programs []string
	// VersionArg makes it do so.
	VersionArg string
	// Oldest is the oldest version that bout's own commands and starters work with, if there is one.
	Oldest string

	what, apt, brew, winget string
}

// Tools lists the toolchains that bout knows.
var Tools = []Tool{
	{"python", []string{"python3", "python", "py"}, "--version", "3.9", "Python 3.9 or later", "python3", "brew install python", "Python.Python.3.13"},
	{"javascript", []string{"node", "npm"}, "--version", "18", "Node.js 18 or later", "nodejs npm", "brew install node", "OpenJS.NodeJS.LTS"},
	{"go", []string{"go"}, "version", "", "Go", "golang-go", "brew install go", "GoLang.Go"},
	{"java", []string{"javac", "java"}, "-version", "11", "a JDK, 11 or later", "default-jdk", "brew install --cask temurin", "EclipseAdoptium.Temurin.21.JDK"},
	{"cpp", []string{"g++", "c++", "clang++", "gcc", "cc"}, "--version", "7", "a C++17 compiler", "g++", "xcode-select --install", "BrechtSanders.WinLibs.POSIX.UCRT"},
	{"make", []string{"make"}, "--version", "", "make", "make", "xcode-select --install", "ezwinports.make"},
	{"rust", []string{"cargo"}, "--version", "", "Rust", "cargo", "brew install rust", "Rustlang.Rustup"},
}

// Of returns the tool that brings a program.
func Of(program string) (tool Tool, known bool) {
	for _, tool := range Tools {
		if slices.Contains(tool.Programs, program) {
			return tool, true
		}
	}
	return Tool{}, false
}

// Install names the tool and the command that installs it on this system.
func (t Tool) Install() string {
	switch runtime.GOOS {
	case "darwin":
		return fmt.Sprintf("%s (%s)", t.what, t.brew)
	case "windows":
		return fmt.Sprintf("%s (winget install %s)", t.what, t.winget)
	}
	return fmt.Sprintf("%s (on Debian or Ubuntu: sudo apt install %s)", t.what, t.apt)
}
