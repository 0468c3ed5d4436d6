package rest

import (
	"context"

	"github.com/danielgtaylor/huma/v2"

	"github.com/bout-arena/bout/internal/api"
	"github.com/bout-arena/bout/internal/contest/auth"
	"github.com/bout-arena/bout/internal/fileio"
)

// withFile makes room in a body for a settings file, with JSON's escapes.
func withFile(op huma.Operation) huma.Operation {
	op.MaxBodyBytes = 2 * fileio.MaxTextSize
	return op
}

func (s *service) addSettingsRoutes() {
	changes := s.Contest.Reconfiguration
	answer(s, s.operation(organiser, "GET /admin/settings", "get-settings", "The contest.toml that is in force"),
		func(_ context.Context, who auth.Caller, _ *none) (api.SettingsFile, error) { return changes.File(who) })
	answer(s, withFile(s.operation(organiser, "POST /admin/settings/preview", "preview-settings", "What new settings would change and do")),
		func(ctx context.Context, who auth.Caller, in *struct{ Body api.SettingsDraft }) (api.SettingsPreview, error) {
			return changes.Preview(ctx, who, in.Body)
		})
	answer(s, withFile(s.operation(organiser, "POST /admin/settings/apply", "apply-settings", "Put settings in force, as they were previewed")),
		func(ctx context.Context, who auth.Caller, in *struct{ Body api.SettingsOrder }) (api.SettingsPreview, error) {
			return changes.Apply(ctx, who, in.Body)
		})
}
