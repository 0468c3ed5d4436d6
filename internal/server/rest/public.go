package rest

import (
	"bytes"
	"context"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/danielgtaylor/huma/v2"
	json "github.com/go-json-experiment/json/v1"
	"github.com/klauspost/compress/gzip"

	"github.com/bout-arena/bout/internal/api"
	"github.com/bout-arena/bout/internal/contest/auth"
)

// TournamentChoice names one of the contest's tournaments.
type TournamentChoice struct {
	Tournament string `query:"tournament" doc:"The tournament's name, which may be left out where there is one."`
}

type gameInput struct {
	Version int `query:"version" minimum:"0" doc:"One that the contest has had. The default is the ladder's."`
}

func (s *service) addPublicRoutes() {
	c := s.Contest
	answer(s, s.operation(anyone, "GET /contest", "get-contest", "The contest's game, rules, clock, limits and state"),
		func(_ context.Context, who auth.Caller, _ *none) (api.Info, error) { return s.info(who), nil })
	attach(s, s.operation(anyone, "GET /game", "get-game", "A game that is a folder, as a zip"), "application/zip",
		func(_ context.Context, who auth.Caller, in *gameInput, file *attachment) error {
			return file.send(c.DownloadGame(who, in.Version))
		})
	answer(s, s.operation(anyone, "GET /identity", "get-identity", "Whose token this is"),
		func(_ context.Context, who auth.Caller, _ *none) (api.Identity, error) { return who.Identity(), nil })
	answer(s, s.operation(anyone, "GET /capacity", "get-capacity", "What the workers can build and run"), s.capacity)
	answer(s, s.operation(anyone, "GET /finals", "get-finals", "A tournament, as far as the caller may see it"),
		func(ctx context.Context, who auth.Caller, in *TournamentChoice) (api.Finals, error) {
			return c.Finals.Get(ctx, who, in.Tournament)
		})
	answer(s, s.operation(anyone, "GET /announcements", "list-announcements", "The organiser's announcements, newest first"),
		func(context.Context, auth.Caller, *none) (api.Announcements, error) {
			return api.Announcements{Announcements: c.News.List()}, nil
		})
	board := s.operation(anyone, "GET /leaderboard", "get-leaderboard", "The ladder's standings; all of them without a limit")
	board.Responses = map[string]*huma.Response{
		"200": {Description: "OK", Content: map[string]*huma.MediaType{"application/json": {Schema: schemaOf[api.LeaderboardPage](s)}}},
	}
	respond(s, board, s.writeLeaderboard)
}

func (s *service) info(who auth.Caller) api.Info {
	info := s.Contest.InfoFor(who)
	info.Finals, info.Tournaments = s.Contest.Finals.Phase(who), s.Contest.Finals.Tournaments(who)
	return info
}

func (s *service) capacity(ctx context.Context, _ auth.Caller, _ *none) (api.Capacity, error) {
	status, err := s.Workers(ctx)
	if err != nil {
		return api.Capacity{}, err
	}
	c := api.Capacity{Toolchains: map[string][]string{}, Missing: append([]string{}, status.Missing...)}
	for _, w := range status.Workers {
		if w.State != api.Working {
			continue
		}
		c.Workers, c.Slots = c.Workers+1, c.Slots+w.Slots
		if w.Sandbox != "" {
			c.Sandboxed++
		}
		for name, version := range w.Toolchains {
			if !slices.Contains(c.Toolchains[name], version) {
				c.Toolchains[name] = append(c.Toolchains[name], version)
			}
		}
	}
	return c, nil
}

// encodedBoard is one whole leaderboard, which is encoded once however many ask for it.
type encodedBoard struct {
	of            *api.Leaderboard
	plain, packed func() []byte
}

func (s *service) encodedLeaderboard() *encodedBoard {
	board := s.Contest.Ladder.Leaderboard()
	if kept := s.board.Load(); kept != nil && kept.of == board {
		return kept
	}
	e := &encodedBoard{of: board}
	e.plain = sync.OnceValue(func() []byte {
		data, _ := json.Marshal(board)
		return append(data, '\n')
	})
	e.packed = sync.OnceValue(func() []byte {
		var packed bytes.Buffer
		w, _ := gzip.NewWriterLevel(&packed, gzip.BestSpeed)
		_, _ = w.Write(e.plain())
		_ = w.Close()
		return packed.Bytes()
	})
	s.board.Store(e)
	return e
}

type leaderboardInput struct {
	Paging
	Tag string `query:"tag" doc:"Only the teams with this tag, ranked among themselves."`
}

func (s *service) writeLeaderboard(w http.ResponseWriter, c call, in *leaderboardInput) {
	w.Header().Set("Content-Type", "application/json")
	if *in != (leaderboardInput{}) {
		var page api.LeaderboardPage
		division, err := s.Contest.Ladder.Division(in.Tag)
		if err == nil {
			page.Leaderboard = *division
			page.Standings, page.Next, err = pageOf(page.Standings, in.Paging)
		}
		if err != nil {
			s.writeProblem(w, c.request, err)
			return
		}
		_ = json.NewEncoder(w).Encode(page)
		return
	}
	board := s.encodedLeaderboard()
	body := board.plain
	w.Header().Set("Vary", "Accept-Encoding")
	if slices.Contains(strings.Split(strings.ReplaceAll(c.request.Header.Get("Accept-Encoding"), " ", ""), ","), "gzip") {
		body = board.packed
		w.Header().Set("Content-Encoding", "gzip")
	}
	w.Header().Set("Content-Length", strconv.Itoa(len(body())))
	_, _ = w.Write(body())
}
