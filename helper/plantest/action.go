package plantest

import (
	"context"
	"errors"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
)

func actionSchemas(schemas *tfprotov6.GetProviderSchemaResponse) map[string]*tfprotov6.Schema {
	all := map[string]*tfprotov6.Schema{}
	for name, action := range schemas.ActionSchemas {
		all[name] = action.Schema
	}
	return all
}

// planAction validates an action and plans it.
func (s *session) planAction(ctx context.Context, name string, config object) error {
	actions, ok := s.server.(tfprotov6.ActionServer)
	if !ok {
		return errors.New("the server describes actions, but lacks the methods of an ActionServer")
	}
	validated, err := actions.ValidateActionConfig(ctx, &tfprotov6.ValidateActionConfigRequest{ActionType: name, Config: config.encoded})
	if err != nil {
		return err
	}
	if err := s.report(validated.Diagnostics); err != nil {
		return err
	}
	planned, err := actions.PlanAction(ctx, &tfprotov6.PlanActionRequest{ActionType: name, Config: config.encoded})
	if err != nil {
		return err
	}
	return s.report(planned.Diagnostics)
}
