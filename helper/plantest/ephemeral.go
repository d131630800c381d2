package plantest

import (
	"context"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
)

// open validates an ephemeral resource, opens it and closes it.
func (s *session) open(ctx context.Context, name string, config object) error {
	validated, err := s.server.ValidateEphemeralResourceConfig(ctx, &tfprotov6.ValidateEphemeralResourceConfigRequest{TypeName: name, Config: config.encoded})
	if err != nil {
		return err
	}
	// With an unknown in its configuration, it is opened at apply.
	if err := s.report(validated.Diagnostics); err != nil || !config.value.IsFullyKnown() {
		return err
	}
	opened, err := s.server.OpenEphemeralResource(ctx, &tfprotov6.OpenEphemeralResourceRequest{TypeName: name, Config: config.encoded})
	if err != nil {
		return err
	}
	if err := s.report(opened.Diagnostics); err != nil {
		return err
	}
	closed, err := s.server.CloseEphemeralResource(ctx, &tfprotov6.CloseEphemeralResourceRequest{TypeName: name, Private: opened.Private})
	if err != nil {
		return err
	}
	return s.report(closed.Diagnostics)
}
