package program

import "runtime/debug"

// Built returns what this binary records of bout's module, whether that is the main one or a dependency.
func Built() debug.Module {
	if info, ok := debug.ReadBuildInfo(); ok {
		for _, m := range append(info.Deps, &info.Main) {
			if m.Path == Module {
				return *m
			}
		}
	}
	return debug.Module{}
}

// Version is bout's, also when it is built into an organiser's binary.
func Version() string { return versionOf(Built()) }

func versionOf(built debug.Module) string {
	// The version that go.mod requires says nothing of the clone or the fork that replaces it.
	if built.Replace != nil {
		built = *built.Replace
	}
	if built.Version == "" || built.Version == "(devel)" {
		return "devel"
	}
	return built.Version
}
