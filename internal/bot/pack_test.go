package bot_test

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/bout-arena/bout/game"
	"github.com/bout-arena/bout/internal/bot"
	"github.com/bout-arena/bout/internal/engine"
	"github.com/bout-arena/bout/internal/sandbox"
	"github.com/bout-arena/bout/internal/testutil/testbot"
	"github.com/bout-arena/bout/internal/testutil/toy"
)

func pack(t testing.TB, s *bot.Source) []byte {
	t.Helper()
	var packed bytes.Buffer
	check(t, s.Pack(&packed))
	return packed.Bytes()
}

func save(t testing.TB, name string, data []byte) string {
	t.Helper()
	return filepath.Join(files{name: string(data)}.write(t), name)
}

func untrusted(t testing.TB, data []byte) *bot.Source {
	t.Helper()
	s, err := bot.ResolveUntrusted(t.Context(), toyGame, save(t, "upload", data), "team.zip")
	check(t, err)
	return s
}

func (f files) zip(t testing.TB) []byte {
	t.Helper()
	var data bytes.Buffer
	w := zip.NewWriter(&data)
	for name, content := range f {
		member, err := w.Create(name)
		check(t, err)
		_, err = io.WriteString(member, content)
		check(t, err)
	}
	check(t, w.Close())
	return data.Bytes()
}

func members(t *testing.T, packed []byte) (names []string) {
	t.Helper()
	stream, err := gzip.NewReader(bytes.NewReader(packed))
	check(t, err)
	archive := tar.NewReader(stream)
	for header, err := archive.Next(); err == nil; header, err = archive.Next() {
		names = append(names, header.Name)
	}
	return names
}

func TestPackHoldsJustTheBot(t *testing.T) {
	repository := files{
		".git/HEAD": "", ".gitignore": "*.key\n", "b/.gitignore": "\ufeff/data/\r\n*.tmp\r\n!keep.tmp\r\n", "b/bot.py": "", "b/a.tmp": "", "b/keep.tmp": "", "b/secret.key": "",
		"b/data/big": "", "b/lib/data/small": "", "b/lib/.gitignore": "x", "b/lib/x": "", "b/x": "", "b/node_modules/m.js": "", "b/.venv/pyvenv.cfg": "",
	}
	packed := pack(t, resolve(t, filepath.Join(repository.write(t), "b")))
	want := []string{"bout-pack.json", "bot/.gitignore", "bot/bot.py", "bot/keep.tmp", "bot/lib/.gitignore", "bot/lib/data/small", "bot/x"}
	if got := members(t, packed); !slices.Equal(got, want) {
		t.Errorf("packed %q, want %q", got, want)
	}
	if !bytes.Equal(packed, pack(t, resolve(t, filepath.Join(repository.write(t), "b")))) {
		t.Error("the same files gave other bytes")
	}
	wantError(t, resolve(t, "house:idle").Pack(io.Discard), "no files")
}

func TestAPackedBotKeepsItsHash(t *testing.T) {
	dir := files{".gitignore": "weights.txt"}.in(t, pythonBot.write(t))
	for _, arg := range []string{dir, filepath.Join(dir, "bot.py")} {
		frozen := freeze(t, arg)
		arrived, err := untrusted(t, pack(t, frozen)).Freeze(t.Context())
		if check(t, err); arrived.Hash != frozen.Hash {
			t.Errorf("%s has another hash on arrival", arg)
		}
	}
}

func TestPackKeepsIncludedSiblingsAndTheLegacyFlag(t *testing.T) {
	testbot.Need(t, "cat")
	g := engine.New(toy.Def(), toy.House(), &game.Legacy[toy.Rules, toy.View, toy.Action]{
		Open: func(game.Conn, game.Setup[toy.Rules]) (game.LegacyBot[toy.View, toy.Action], error) {
			return nil, io.EOF
		},
		Detect: func(dir fs.FS) (*game.Launch, error) {
			if _, err := fs.Stat(dir, "entry"); err != nil {
				return nil, nil
			}
			return &game.Launch{Build: [][]string{{"cat", "entry"}}, Run: []string{"cat", "../library/word"}, Siblings: []string{"library", "absent"}}, nil
		},
	})
	dir := files{"cpp/entry": "", "library/word": "ok", "other/secret": "", "plain/bout.toml": "run = 'cat word'", "plain/word": "ok"}.write(t)
	entry, err := bot.Resolve(g, filepath.Join(dir, "cpp"))
	check(t, err)
	wantOutput(t, entry, "ok")
	// The game names the library, and the user has not yet.
	pushed, err := entry.ForPush(t.Context())
	check(t, err)
	sandboxed, err := entry.Confined(new(sandbox.Policy)).Freeze(t.Context())
	check(t, err)
	for _, s := range []*bot.Source{pushed, sandboxed} {
		wantFiles(t, s, "entry")
		wantText(t, s.Notes(), "../library")
	}
	files{"cpp/bout.toml": "include = '../library'"}.in(t, dir)
	for _, arg := range []string{filepath.Join(dir, "cpp"), "legacy:" + filepath.Join(dir, "plain")} {
		s, err := bot.Resolve(g, arg)
		check(t, err)
		packed := pack(t, s)
		arrived, err := bot.ResolveUntrusted(t.Context(), g, save(t, "upload", packed), "team")
		check(t, err)
		if wantOutput(t, arrived, "ok"); !arrived.Legacy || strings.Contains(strings.Join(members(t, packed), " "), "secret") {
			t.Errorf("%s: legacy = %t, members = %q", arg, arrived.Legacy, members(t, packed))
		}
	}
}

func TestAnArchiveAsPeopleMakeItIsTheSameBot(t *testing.T) {
	testbot.Need(t, "python3")
	messy := files{`__MACOSX/my bot/._bot.py`: "x", `my bot\.git\HEAD`: "", `my bot\.idea\a.xml`: "", `my bot\`: "", ".DS_Store": ""}
	for name, content := range pythonBot {
		messy[`my bot\`+name] = content
	}
	archive := save(t, "My Bot (1).ZIP", messy.zip(t))
	s := resolve(t, archive)
	if wantOutput(t, s, "old 1"); s.Name != "ann" {
		t.Errorf("name = %q, want the manifest's", s.Name)
	}
	if freeze(t, archive).Hash != freeze(t, pythonBot.write(t)).Hash {
		t.Error("the archive and the folder have different hashes")
	}
}

func TestAnUploadStaysWithinItsOwnFiles(t *testing.T) {
	testbot.Need(t, "sh")
	outside := files{"host.py": "print('host')", "host.sh": "#!/bin/sh\necho host"}.write(t)
	check(t, os.Chmod(filepath.Join(outside, "host.sh"), 0o755))
	script := filepath.Join(outside, "host.sh")
	for _, tc := range []struct {
		files files
		want  string
	}{
		{files{"bout.toml": "run = ['" + script + "']"}, "outside the bot's folder"},
		{files{"bout.toml": "build = '../../x'\nrun = 'sh'"}, "outside the bot's folder"},
		{files{"bout.toml": "main = '" + filepath.Join(outside, "host.py") + "'"}, "team.zip/bout.toml"},
		{files{"bout.toml": "run = 'echo $PATH'"}, "no shell"},
		{files{"bout.toml": "run = 'house:greedy'"}, "not on PATH"},
		{files{"bout.toml": "run = 'http://localhost:1/'"}, "does not exist"},
		{files{"bout.toml": "build = ['ln', '-s', '" + script + "', 'bot']\nrun = './bot'"}, "leads outside"},
		{files{"bout-pack.json": `{"version": 1, "folder": ".."}`}, "not in the archive"},
		{files{"bout-pack.json": `{"version": 1, "folder": ".", "file": "../x.py"}`}, "not in the archive"},
		{files{"bout-pack.json": `{"version": 2}`}, "format 2"},
	} {
		s, err := bot.ResolveUntrusted(t.Context(), toyGame, save(t, "upload", tc.files.zip(t)), "team.zip")
		if err == nil {
			_, err = s.Build(t.Context(), io.Discard)
		}
		wantError(t, err, tc.want)
	}
	wantOutput(t, untrusted(t, files{"bout.toml": "run = 'echo ~root ~/x'"}.zip(t)), "~root ~/x")

	// The cache's copy of an upload has neighbours too.
	s := untrusted(t, files{"bot.py": "open('../.done'); open('../../x.txt')"}.zip(t))
	files{"../../x.txt": "not the bot's"}.in(t, s.Dir)
	if got := members(t, pack(t, s)); !slices.Equal(got, []string{"bout-pack.json", "bot/bot.py"}) {
		t.Errorf("an upload's files are %q", got)
	}
}
