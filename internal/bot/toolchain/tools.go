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

	// what names it in a remedy, and the others say how to get a version that is new enough.
	what, linux, mac, windows string
}

const (
	apt       = "on Debian or Ubuntu: sudo apt install "
	recentApt = "on Debian 12, Ubuntu 24.04 or later: sudo apt install "
	winget    = "winget install "
	xcode     = "xcode-select --install"
	npmTsc    = "npm install --global typescript"
)

// Tools lists the toolchains that bout knows.
var Tools = []Tool{
	{"python", []string{"python3", "python", "py"}, "--version", "3.9", "Python 3.9 or later", apt + "python3", "brew install python", winget + "Python.Python.3.13"},
	{
		"javascript", []string{"node", "npm"}, "--version", "18", "Node.js 18 or later",
		recentApt + "nodejs npm; otherwise from https://nodejs.org", "brew install node", winget + "OpenJS.NodeJS.LTS",
	},
	// The starter's imports end in .ts, which older compilers cannot rewrite.
	{"typescript", []string{"tsc"}, "--version", "5.7", "Node.js 22.18 or later, or else TypeScript 5.7 or later", npmTsc, npmTsc, npmTsc},
	// The starters use slices, min and max. Debian 12 and Ubuntu 22.04 package an older Go.
	{"go", []string{"go"}, "version", "1.21", "Go 1.21 or later", "from https://go.dev/doc/install", "brew install go", winget + "GoLang.Go"},
	{"java", []string{"javac", "java"}, "-version", "11", "a JDK, 11 or later", apt + "default-jdk", "brew install --cask temurin", winget + "EclipseAdoptium.Temurin.21.JDK"},
	// The starter includes <charconv>, and is built with -std=gnu++2a.
	{
		"cpp", []string{"g++", "c++", "clang++", "gcc", "cc"}, "--version", "8", "a C++17 compiler, g++ 8 or later",
		apt + "g++", xcode, winget + "BrechtSanders.WinLibs.POSIX.UCRT",
	},
	{"rust", []string{"cargo", "rustc"}, "--version", "1.63", "Rust 1.63 or later", recentApt + "cargo; otherwise from https://rustup.rs", "brew install rust", winget + "Rustlang.Rustup"},
	{
		"csharp", []string{"dotnet"}, "--version", "8", "the .NET SDK, 8 or later",
		"on Ubuntu: sudo apt install dotnet-sdk-8.0; otherwise from https://dot.net", "brew install --cask dotnet-sdk", winget + "Microsoft.DotNet.SDK.10",
	},
	{"make", []string{"make"}, "--version", "", "make", apt + "make", xcode, winget + "ezwinports.make"},
	// Its file API names a project's programs.
	{"cmake", []string{"cmake"}, "--version", "3.14", "CMake 3.14 or later", apt + "cmake", "brew install cmake", winget + "Kitware.CMake"},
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
	how := t.linux
	switch runtime.GOOS {
	case "darwin":
		how = t.mac
	case "windows":
		how = t.windows
	}
	return fmt.Sprintf("%s (%s)", t.what, how)
}
