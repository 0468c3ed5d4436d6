package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"github.com/bout-arena/bout/internal/batch"
	"github.com/bout-arena/bout/internal/runner/fleet"
)

// remoteFlags send a run of many matches to a contest's workers. $BOUT_SERVER alone does not, since a
// team that has set it still tunes at home.
type remoteFlags struct{ server, token string }

func (f *remoteFlags) add(cmd *cobra.Command) {
	cmd.Flags().StringVar(&f.server, "server", "", "play on the workers of the contest at this `URL`")
	cmd.Flags().StringVar(&f.token, "token", "", "with --server: the organiser's `TOKEN` (default $BOUT_TOKEN)")
}

// fewestRemoteJobs keeps workers busy that join once a run has begun.
const fewestRemoteJobs = 16

// remoteRunner also returns how many jobs to keep under way.
func (r *manyMatches) remoteRunner(ctx context.Context) (*fleet.Remote, int, error) {
	server, token := r.flags.remote.server, cmp.Or(r.flags.remote.token, os.Getenv("BOUT_TOKEN"))
	switch {
	case !strings.HasPrefix(server, "http://") && !strings.HasPrefix(server, "https://"):
		return nil, 0, usage(fmt.Errorf("--server takes an address such as http://host:8080, not %q", server))
	case token == "":
		return nil, 0, usage(errors.New("--server needs --token, from admin.token in the server's data folder"))
	}
	remote, err := fleet.NewRemote(server, token, r.lineup.Sources)
	if err != nil {
		return nil, 0, err
	}
	slots, err := remote.Slots(ctx)
	if err != nil {
		return nil, 0, err
	}
	if slots == 0 {
		r.warn("the server has no worker; waiting for one")
	}
	remote.Away = func(err error) { r.warn("waiting for the server: %v", err) }
	return remote, cmp.Or(r.flags.jobs, min(max(slots, fewestRemoteJobs), batch.MaxJobs)), nil
}
