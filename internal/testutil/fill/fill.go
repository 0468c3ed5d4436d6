// Package fill makes a large contest's data folder quickly, for load benchmarks. It writes the rows
// that such a contest would have left, without playing a match, so there are no replays.
package fill

import (
	"bytes"
	"context"
	"database/sql"
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/bout-arena/bout/internal/api"
	"github.com/bout-arena/bout/internal/contest"
	"github.com/bout-arena/bout/internal/contest/auth"
	"github.com/bout-arena/bout/internal/contest/store"
	"github.com/bout-arena/bout/internal/contest/submissions"
)

// Size describes the contest. Its teams are named as by [Team], and the later ones are the stronger. Each has
// four members, and every other one is tagged novice and the rest open. The winner of a match earns the
// achievement hoarder, which the toy game has.
type Size struct {
	// Versions and Points, those of the rating's history, are for each team. A contest keeps up to 200 points.
	Teams, Versions, Points int
	// Matches are on a ladder of two seats.
	Matches int
}

// Team returns the name of a team, counting from 1.
func Team(n int) string { return fmt.Sprintf("team-%d", n) }

// Folder fills a new data folder. Every version is the packed bot, so that the ladder can go on. It
// returns the first team's token.
func Folder(ctx context.Context, o contest.Options, size Size, packedBot []byte) (token string, err error) {
	if size.Teams < 2 || size.Versions < 1 {
		return "", errors.New("a contest to fill needs two teams, with a version each")
	}
	game, gameVersion, token, err := seed(ctx, o, packedBot)
	if err != nil {
		return "", err
	}
	// The rows are written around the store, whose methods add one at a time.
	db, err := sql.Open("sqlite", filepath.Join(o.Dir, store.FileName))
	if err != nil {
		return "", err
	}
	defer db.Close()
	db.SetMaxOpenConns(1) // Temporary tables belong to a connection.
	_, err = db.ExecContext(ctx, `CREATE TEMP TABLE size AS SELECT ? AS teams, ? AS versions, ? AS points, ? AS rotations, ? AS game, ? AS game_version,
		team AS team0, id AS version0, pushed_at AS now, hash, bytes, format FROM versions WHERE bytes > 0`,
		size.Teams, size.Versions, size.Points, size.Matches/2, game, gameVersion)
	if err == nil {
		_, err = db.ExecContext(ctx, "PRAGMA cache_size = -200000; BEGIN; "+strings.Join(statements, ";")+"; COMMIT")
	}
	return token, err
}

// seed has the contest itself make the folder, the first team and its first push.
func seed(ctx context.Context, o contest.Options, packedBot []byte) (game string, gameVersion int, token string, err error) {
	c, err := contest.Open(ctx, o)
	if err != nil {
		return "", 0, "", err
	}
	defer c.Close()
	if counts, _ := c.Scheduler.Counts(ctx, auth.Caller{}); counts.Teams > 0 || c.Info().Seats != 2 {
		return "", 0, "", fmt.Errorf("%s must be a new contest, with two seats", o.Dir)
	}
	first, err := c.Teams.Register(ctx, auth.Caller{}, api.Signup{Team: Team(1)})
	if err != nil {
		return "", 0, "", err
	}
	who, err := c.Auth.Authenticate(ctx, first.Token)
	if err == nil {
		_, err = c.Submissions.Push(ctx, who, submissions.Upload{Body: bytes.NewReader(packedBot)})
	}
	return c.Game().Name, c.Game().Version, first.Token, err
}

// Teams count from 0 here. Team t's version v, also from 0, has the id version0 + v*teams + t.
var statements = []string{
	`CREATE TEMP TABLE numbers (n INTEGER PRIMARY KEY)`,
	`WITH RECURSIVE up(n) AS (SELECT 0 UNION ALL SELECT n + 1 FROM up WHERE n < (SELECT max(rotations, teams * max(versions, points, 4)) FROM size))
		INSERT INTO numbers (n) SELECT n FROM up`,
	`INSERT INTO teams (id, name, folded, display_name, display_folded, registered_at)
		SELECT team0 + n, 'team-' || (n + 1), 'team-' || (n + 1), 'Team ' || (n + 1), 'team ' || (n + 1), now FROM size, numbers WHERE n > 0 AND n < teams`,
	`UPDATE teams SET tags = iif(id % 2, '["novice"]', '["open"]') WHERE house = ''`,
	`INSERT INTO members (team, name, email, token_hash, joined_at)
		SELECT team0 + n / 4, 'Member ' || (n + 1), 'member-' || (n + 1) || '@example.org', randomblob(32), now FROM size, numbers WHERE n < teams * 4`,
	`REPLACE INTO versions (id, team, number, hash, bytes, format, pushed_at, status)
		SELECT version0 + n, team0 + n % teams, 1 + n / teams, hash, bytes, format, now - 86400000, 'ready' FROM size, numbers WHERE n < teams * versions`,
	`UPDATE teams SET (active, entry, ranked, active_floor, entry_floor) =
		(SELECT v.id, v.id, v.id, v.number, v.number FROM size, versions v WHERE v.team = teams.id AND v.number = size.versions) WHERE house = ''`,

	// A rotation is between two teams up to 100 places apart, and the stronger is the likelier to win.
	// Half of them are against the opponent's version before, which ties the generations together.
	`CREATE TEMP TABLE pairs AS SELECT n, n % teams AS t, (n + 1 + abs(random()) % min(teams - 1, 100)) % teams AS u, n * versions / rotations AS v
		FROM size, numbers WHERE n < rotations`,
	`CREATE TEMP TABLE games (id INTEGER PRIMARY KEY, origin, t, u, a, b, won)`,
	`INSERT INTO games (id, origin, t, u, a, b, won)
		SELECT 2 * n + 1 + side, 2 * n + 1, iif(side, u, t), iif(side, t, u), iif(side, b, a), iif(side, a, b),
			abs(random()) % 1000 < 500 + max(-400, min(400, iif(side, u - t, t - u) * 3))
		FROM (SELECT *, version0 + v * teams + t AS a, version0 + max(0, v - n / teams % 2) * teams + u AS b FROM size, pairs) CROSS JOIN (SELECT 0 AS side UNION ALL SELECT 1)`,
	`INSERT INTO matches (id, kind, state, epoch, seed, seats, origin, queued_at, finished_at, took_ms, worker, result)
		SELECT id, 'ladder', 'done', 1, origin, '[' || a || ',' || b || ']', origin, now - 2 * rotations + id, now - 2 * rotations + id, 1, 'local',
			printf('{"game":"%s","gameVersion":%d,"preset":"standard","seed":%d,"steps":361,"checksum":"%016x","fingerprint":"%016x","players":[' ||
				'{"name":"team-%d","score":%d,"rank":%d,"status":"ok","rejected":0,"thinkMs":41.2,"slowestMs":1.5,"achievements":[%s]},' ||
				'{"name":"team-%d","score":%d,"rank":%d,"status":"ok","rejected":0,"thinkMs":41.2,"slowestMs":1.5,"achievements":[%s]}]}',
				game, game_version, origin, id, id, t + 1, won, 2 - won, iif(won, '"hoarder"', ''), u + 1, 1 - won, 1 + won, iif(won, '', '"hoarder"'))
		FROM size, games`,
	`INSERT INTO appearances (team, kind, match, version, place, rival)
		SELECT team0 + t, 'ladder', id, a, 2 - won, 1 + won FROM size, games
		UNION ALL SELECT team0 + u, 'ladder', id, b, 1 + won, 2 - won FROM size, games ORDER BY 1, 3`,
	`CREATE TEMP TABLE wins AS SELECT team0 + iif(won, t, u) AS team, min(id) AS first, count(*) AS times FROM size, games GROUP BY 1`,
	`INSERT INTO achievements (team, id, match, at) SELECT team, 'hoarder', first, now - 2 * rotations + first FROM size, wins`,
	`INSERT INTO earnings (team, id, times) SELECT team, 'hoarder', times FROM wins`,
	`INSERT INTO rotations (id, hash, counted) SELECT id, id, 1 FROM games WHERE id = origin`,
	`INSERT INTO tallies (epoch, a, b, wins, draws, losses, repeats, repeated)
		SELECT 1, min(a, b), max(a, b), sum(won = (a < b)), 0, sum(won != (a < b)), 0, 0 FROM games GROUP BY 2, 3`,
	`INSERT INTO records (epoch, version, prior, played, wins, draws, losses)
		SELECT 1, version, 1500.0, sum(wins + losses), sum(wins), 0, sum(losses)
		FROM (SELECT a AS version, wins, losses FROM tallies UNION ALL SELECT b, losses, wins FROM tallies) GROUP BY version`,
	`INSERT INTO history (team, at, epoch, number, played, elo, low, high)
		SELECT team0 + n / points, now - (points - n % points) * 900000, 1, 1 + n % points * versions / points, 1 + n % points,
		1500.0 + n % 97, 1450.0 + n % 97, 1550.0 + n % 97 FROM size, numbers WHERE n < teams * points`,
}
