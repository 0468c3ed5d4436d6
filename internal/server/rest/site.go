package rest

import (
	"context"

	"github.com/bout-arena/bout/internal/contest/auth"
)

type siteInput struct {
	Replays int `query:"replays" default:"1000" minimum:"0" doc:"The most replays to include."`
}

func (s *service) addSiteRoutes() {
	attach(s, s.operation(organiser, "GET /admin/site", "export-site", "A static copy of the public site, as a .zip"), "application/zip",
		func(ctx context.Context, who auth.Caller, in *siteInput, file *attachment) error {
			file.name = "site.zip"
			return s.ExportSite(ctx, who, in.Replays, file)
		})
}
