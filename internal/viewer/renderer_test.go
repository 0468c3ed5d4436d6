package viewer_test

import (
	"net/http/httptest"
	"net/url"
	"os"
	"path/filepath"
	"testing"
	"testing/fstest"

	"github.com/bout-arena/bout/internal/api"
	"github.com/bout-arena/bout/internal/contest"
	"github.com/bout-arena/bout/internal/contest/auth"
	"github.com/bout-arena/bout/internal/engine"
	"github.com/bout-arena/bout/internal/server/site"
	"github.com/bout-arena/bout/internal/testutil/bouttest"
	"github.com/bout-arena/bout/internal/testutil/chromium"
)

// modular is a renderer that imports in every way. Its caption has a word from each module.
func modular() fstest.MapFS {
	files := fstest.MapFS{"rulebook.md": {Data: []byte("# Rules")}}
	for name, source := range map[string]string{
		"renderer.js": `/** @import { Kit } from "./contract.d.ts" */
			import { words } from './renderer/words.js';
			import"./renderer/art/effect.js";
			export { contract } from "./renderer/version.js";
			const { late } = await import( "./renderer/late.js" );
			export const create = () => ({
				layout: ({ width, height }) => ({ viewport: { x: 0, y: 0, width, height }, matrix: [1, 0, 0, 1, 0, 0] }),
				draw() {},
				caption: () => [...words, late].join(" "),
			});`,
		"renderer/version.js":    `export const contract = 1; // No newline follows.`,
		"renderer/words.js":      `export const words = ["shared"];`,
		"renderer/art/words.js":  `export const nested = "nested";`,
		"renderer/art/effect.js": "import { words } from \"../words.js\";\nimport {\n\tnested,\n} from \"./words.js\";\nwords.push(nested);",
		"renderer/late.js":       `export const late = "läte";`,
	} {
		files[name] = &fstest.MapFile{Data: []byte(source)}
	}
	return files
}

const modularCaption = "shared nested läte"

func withFiles(g *engine.Game, files fstest.MapFS) *engine.Game {
	changed := *g
	changed.Files = files
	return &changed
}

// places give the address at which a game shows a match, in each place that a renderer is loaded.
var places = map[string]func(t *testing.T, files fstest.MapFS) string{
	"served": func(t *testing.T, files fstest.MapFS) string {
		address, _ := serve(t, engine.Games{withFiles(toyGame, files)}, "view", toyReplay(t))
		return address
	},
	"live": func(t *testing.T, files fstest.MapFS) string {
		address, _ := serve(t, engine.Games{withFiles(toyGame, files)}, "play", "toy", "house:greedy", "house:idle", "--view")
		return address
	},
	"exported": func(t *testing.T, files fstest.MapFS) string {
		page := filepath.Join(t.TempDir(), "match.html")
		bouttest.MustRun(t, withFiles(toyGame, files), "replay", "export", toyReplay(t), "--format", "html", "-o", page)
		return (&url.URL{Scheme: "file", Path: filepath.ToSlash(page)}).String()
	},
	"site": matchOnSite,
}

// matchOnSite serves the stored contest of farm, and returns the address of one of its matches.
func matchOnSite(t *testing.T, files fstest.MapFS) string {
	check := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	var games engine.Games
	for _, g := range shipped() {
		games = append(games, withFiles(g, files))
	}
	dir := t.TempDir()
	check(os.CopyFS(dir, os.DirFS("../../testdata/released/1/contest")))
	c, err := contest.Open(t.Context(), contest.Options{Dir: dir, Games: games})
	check(err)
	t.Cleanup(func() { check(c.Close()) })
	handler, err := site.New(site.Config{Contest: c, Games: games})
	check(err)
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	listed, err := c.Matches.List(t.Context(), auth.Caller{}, api.MatchQuery{})
	check(err)
	for _, m := range listed.Matches {
		if m.HasReplay {
			return server.URL + "/matches/" + m.ID.String()
		}
	}
	t.Fatal("the stored contest has no public replay")
	return ""
}

func testModules(t *testing.T, browser *chromium.Browser) {
	for place, addressOf := range places {
		t.Run(place, func(t *testing.T) {
			browser.Open(t, addressOf(t, modular())+"#step=1", 1200, 700).WaitText("#caption", modularCaption)
		})
	}
}

func testBrokenModules(t *testing.T, browser *chromium.Browser) {
	const module = "renderer/art/words.js"
	for _, tc := range []struct{ name, place, source, want string }{
		{"missing", "served", "", "it imports " + module + ", which the game lacks"},
		{"missing", "exported", "", "it imports " + module + ", which the game lacks"},
		{"throwing", "exported", `export let nested; throw new Error("out of words");`, "out of words"},
		{"malformed", "served", `export const nested = ;`, "Unexpected token"},
	} {
		t.Run(tc.name+" and "+tc.place, func(t *testing.T) {
			files := modular()
			if files[module].Data = []byte(tc.source); tc.source == "" {
				delete(files, module)
			}
			page := browser.Open(t, places[tc.place](t, files)+"#step=1", 1000, 640)
			page.WaitText("#warnings", tc.want)
			page.WaitText("#fallback", "coins[3, 0]")
			page.WaitConsole("") // Its words are the browser's.
		})
	}
}
