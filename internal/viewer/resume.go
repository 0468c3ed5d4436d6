package viewer

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bout-arena/bout/internal/bot/language"
	"github.com/bout-arena/bout/internal/engine"
)

// standIn returns the argument of the house bot that takes the seat of a bot that cannot be found, if any.
func standIn(g *engine.Game) string {
	if name := g.StandIn(); name != "" {
		return "house:" + name
	}
	return ""
}

// findBots gives the path of each named bot, or "" if it finds none or several. A replay knows bots only
// by name, and a bot is named after its file or folder, so it looks where one is likely to be.
func findBots(names []string, replayPath string) []string {
	paths := make([]string, len(names))
	for _, dir := range []string{".", "bots", filepath.Dir(replayPath)} {
		items, _ := os.ReadDir(dir) // A folder that cannot be read holds no bot.
		for seat, name := range names {
			name, _, _ = strings.Cut(name, "#")
			found := slices.DeleteFunc(slices.Clone(items), func(item os.DirEntry) bool { return !namesBot(item, name) })
			if paths[seat] != "" || len(found) != 1 {
				continue
			}
			paths[seat] = filepath.Join(dir, found[0].Name())
			// Bare, it could pass for a flag, a name or a word with a meaning of its own.
			if !filepath.IsAbs(paths[seat]) {
				paths[seat] = "." + string(filepath.Separator) + paths[seat]
			}
		}
	}
	return paths
}

func namesBot(item os.DirEntry, name string) bool {
	file := item.Name()
	if item.IsDir() {
		return file == name
	}
	return strings.TrimSuffix(file, filepath.Ext(file)) == name && language.OfFile(file) != nil
}
