package rest

import (
	"context"
	"strconv"
	"time"

	"github.com/danielgtaylor/huma/v2"

	"github.com/bout-arena/bout/internal/api"
)

// The structs of shared parameters are exported so that huma can fill them where they are embedded.

// Paging asks for a part of a list.
type Paging struct {
	Cursor string `query:"cursor" maxLength:"40" doc:"The next of the page before."`
	Limit  int    `query:"limit" minimum:"1" maximum:"500" doc:"The most entries to return."`
}

func (p Paging) page() api.Page { return api.Page(p) }

// pageOf cuts a list that is held whole. Without a limit, it gives all from the cursor on.
func pageOf[T any](list []T, p Paging) (page []T, next string, err error) {
	start := 0
	if p.Cursor != "" {
		if start, err = strconv.Atoi(p.Cursor); err != nil || start < 0 {
			return nil, "", huma.Error422UnprocessableEntity("that is not a cursor; give the one from the page before")
		}
	}
	if page = list[min(start, len(list)):]; p.Limit == 0 || len(page) <= p.Limit {
		return page, "", nil
	}
	return page[:p.Limit], strconv.Itoa(start + p.Limit), nil
}

// Waiting holds back an answer until its subject is finished.
type Waiting struct {
	Wait int `query:"wait" minimum:"0" maximum:"30" doc:"The most seconds to wait for it to finish."`
}

func (w Waiting) within(ctx context.Context) (context.Context, context.CancelFunc) {
	return context.WithTimeout(ctx, time.Duration(w.Wait)*time.Second)
}

// TeamPath names a team.
type TeamPath struct {
	Team string `path:"team" doc:"The team's short name or display name, in any case."`
}

// VersionPath names one of a team's versions.
type VersionPath struct {
	Version int `path:"version" minimum:"0" doc:"The version's number. In a GET, 0 is the entry for the finals, or else the newest."`
}

// MatchPath names a match.
type MatchPath struct {
	ID string `path:"id"`
}
