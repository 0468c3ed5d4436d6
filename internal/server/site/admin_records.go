package site

import (
	"archive/zip"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strconv"
	"strings"

	"github.com/bout-arena/bout/internal/api"
	"github.com/bout-arena/bout/internal/server/mirror"
)

const recordsPath = adminPath + "/records"

type recordsData struct {
	api.Awards
	Replays int
}

func (s *site) recordsScreen(v *visit) (page, error) {
	awards, err := s.Contest.Profiles.Awards(v.Context())
	return page{Template: "admin-records", Screen: "records", Title: "Results and backups", Data: recordsData{awards, api.DefaultSiteReplays}}, err
}

type auditData struct {
	api.AuditPage
	Cursor string
	// Details have to be asked for, since they have reasons and the values of settings.
	Details bool
}

func (s *site) auditScreen(v *visit) (_ page, err error) {
	data := auditData{Cursor: v.URL.Query().Get("cursor"), Details: v.URL.Query().Has("details")}
	data.AuditPage, err = s.Contest.Auth.Audit(v.Context(), v.who, api.Page{Cursor: data.Cursor})
	return page{Template: "admin-audit", Screen: "audit", Title: "Audit log", Data: data}, err
}

// exportFile becomes a download with its first byte, so that until then a refusal can take its place.
type exportFile struct {
	*visit
	name  string
	begun bool
}

func (f *exportFile) Write(p []byte) (int, error) {
	if !f.begun {
		f.begun = true
		f.attach(f.name)
	}
	return f.w.Write(p)
}

func (s *site) export(write func(*visit, *exportFile) error) handler {
	return func(v *visit) error {
		file := &exportFile{visit: v}
		switch err := write(v, file); {
		case err == nil:
			_, _ = file.Write(nil)
			return nil
		case !file.begun:
			return s.refuseForm(v, s.recordsScreen, err)
		default:
			s.Log.Warn("a download was cut short", "route", v.Pattern, "error", err)
			panic(http.ErrAbortHandler) // Otherwise half a file would pass for a whole one.
		}
	}
}

func (s *site) exports() map[string]func(*visit, *exportFile) error {
	return map[string]func(*visit, *exportFile) error{
		"/export/standings": func(v *visit, file *exportFile) error {
			file.name = "standings.csv"
			q := api.StandingsQuery{Tournament: v.field("tournament"), Ladder: v.field("tournament") == "", Tag: v.field("tag")}
			return s.Contest.Teams.WriteStandings(v.Context(), v.who, q, file)
		},
		"/export/matches": func(v *visit, file *exportFile) error {
			file.name = "matches.jsonl"
			return s.Contest.Matches.Export(v.Context(), v.who, "", file)
		},
		"/export/sources": s.exportSources,
		"/export/site": func(v *visit, file *exportFile) error {
			replays, err := strconv.Atoi(v.field("replays"))
			if file.name = "site.zip"; err != nil || replays < 0 {
				return refusal(api.ErrInvalid, "give the most replays to include, as a number from 0")
			}
			return mirror.Exporter{Contest: s.Contest, Site: s.mux}.Write(v.Context(), v.who, replays, file)
		},
		"/export/backup": func(v *visit, file *exportFile) error {
			stem := s.Contest.Now().UTC().Format("backup-20060102-150405")
			file.name = stem + ".tar.gz"
			return s.Contest.Backup.Write(v.Context(), v.who, v.PostForm.Has("all-replays"), file, func(losses []string) {
				if len(losses) > 0 {
					file.name = stem + "-INCOMPLETE.tar.gz"
				}
			})
		},
	}
}

// exportSources packs each team's entry, or else its newest push, and lists in MISSING.txt those that cannot be had.
func (s *site) exportSources(v *visit, file *exportFile) error {
	teams, err := s.Contest.Profiles.ListWithoutSizes(v.Context(), v.who)
	if err != nil {
		return err
	}
	file.name = "sources.zip"
	archive := zip.NewWriter(file)
	add := func(name string, content io.Reader) error {
		w, err := archive.CreateHeader(&zip.FileHeader{Name: name, Modified: s.Contest.Now()})
		if err == nil {
			_, err = io.Copy(w, content)
		}
		return err
	}
	var missing strings.Builder
	for _, t := range teams {
		source, err := s.Contest.Submissions.Source(v.Context(), v.who, t.Name, 0)
		if _, refused := errors.AsType[*api.Error](err); refused {
			fmt.Fprintf(&missing, "%s: %v\n", t.Name, err)
			continue
		} else if err != nil {
			return err
		}
		if err := errors.Join(add(source.Name, source), source.Close()); err != nil {
			return err
		}
	}
	if missing.Len() > 0 {
		err = add("MISSING.txt", strings.NewReader(missing.String()))
	}
	return errors.Join(err, archive.Close())
}
