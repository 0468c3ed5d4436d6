package sandbox

import (
	"os"
	"slices"
	"strings"
)

// secretVariables hold bout's credentials. A server's URL can carry a proxy's password.
var secretVariables = []string{"BOUT_TOKEN", "BOUT_SERVER"}

// Environ is os.Environ without bout's credentials. Use it for whatever a bot can see or have run,
// since a bot's output goes into replays, which get shared.
func Environ() []string { return withoutSecrets(os.Environ()) }

func withoutSecrets(env []string) []string {
	return slices.DeleteFunc(env, func(variable string) bool {
		name, _, _ := strings.Cut(variable, "=")
		// Windows ignores the case of names.
		return slices.Contains(secretVariables, strings.ToUpper(name))
	})
}
