package bot_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/bout-arena/bout/game"
	"github.com/bout-arena/bout/internal/bot"
)

func TestEveryFormOfABotHasItsFilesValuesAlsoOncePushed(t *testing.T) {
	dir := files{"bot.py": "", "bout.toml": "main = 'bot.py'\n[params]\nbreed = { value = 110, min = 56, max = 200 }"}.in(t, t.TempDir())
	script := filepath.Join(dir, "bot.py")
	for _, arg := range []string{dir, script, "python3 " + filepath.ToSlash(script) + " --fast"} {
		local := resolve(t, arg)
		archive, err := os.Create(filepath.Join(t.TempDir(), "upload.tar.gz"))
		check(t, err)
		check(t, local.Pack(archive))
		check(t, archive.Close())
		pushed, err := bot.ResolveUntrusted(t.Context(), toyGame, archive.Name(), "upload")
		check(t, err)
		if here, there := local.Params.Values()["breed"], pushed.Params.Values()["breed"]; here != 110.0 || there != 110.0 {
			t.Errorf("%s has breed = %v here, and %v once pushed", arg, here, there)
		}
		wantError(t, pushed.CheckWritableParams(), "archive")
	}
}

func TestAFrozenBotWritesToItsUsersManifest(t *testing.T) {
	dir := files{"bot.py": "", "bout.toml": "[params]\nbreed = 1 # mine"}.write(t)
	before := freeze(t, dir)
	check(t, before.WriteParams(game.Params{"breed": 7.0}))
	after := freeze(t, dir)
	if text, _ := os.ReadFile(filepath.Join(dir, "bout.toml")); !strings.HasSuffix(string(text), "breed = 7 # mine") {
		t.Errorf("bout.toml is now %q", text)
	}
	if renamed := freeze(t, files{"bot.py": "", "bout.toml": "[params]\nother = 1"}.write(t)); after.Hash != before.Hash || renamed.Hash == before.Hash {
		t.Error("a hash must cover the names of parameters, and not their values")
	}
}
