package cli_test

import (
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/bout-arena/bout/internal/engine"
	"github.com/bout-arena/bout/internal/testutil/bouttest"
	"github.com/bout-arena/bout/internal/testutil/toy"
)

func TestNamingATeamIsOfferedOnlyWhereItWouldHelp(t *testing.T) {
	t.Setenv("BOUT_CONFIG_DIR", t.TempDir())
	notAContest := httptest.NewServer(http.NotFoundHandler())
	defer notAContest.Close()
	for token, offered := range map[string]bool{"": true, "bout_" + strings.Repeat("a", 26): false} {
		t.Setenv("BOUT_TOKEN", token)
		got := bouttest.Run(t, engine.New(toy.Def(), toy.House(), nil), "download", "--all", "--server", notAContest.URL)
		if got.Status != 1 || strings.Contains(got.Stderr, "--team") != offered {
			t.Errorf("with the token %q, want exit 1, and --team offered: %t; got %v", token, offered, got)
		}
	}
}
