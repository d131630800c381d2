package plantest

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/near"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/server"
)

// errRejected ends a session in which the provider has reported an error.
var errRejected = errors.New("rejected")

// session plays Terraform's side of one provider process.
type session struct {
	server   tfprotov6.ProviderServer
	findings Findings
}

// run reads the whole case before it configures the provider, so that no
// finding can hide a mistake in the case.
func (s *session) run(ctx context.Context, c Case) error {
	schemas, err := s.server.GetProviderSchema(ctx, &tfprotov6.GetProviderSchemaRequest{})
	if err != nil {
		return err
	}
	if err := s.report(schemas.Diagnostics); err != nil {
		return err
	}
	providerConfig, err := newObject("ProviderConfig", schemas.Provider, c.ProviderConfig)
	if err != nil {
		return err
	}

	field, name, types := "Resource", c.Resource, schemas.ResourceSchemas
	if c.DataSource != "" {
		field, name, types = "DataSource", c.DataSource, schemas.DataSourceSchemas
	}
	if types[name] == nil {
		return fmt.Errorf("%s: the provider has no %q%s", field, name, near.Hint(near.Nearest(name, maps.Keys(types))))
	}
	config, err := newObject("Config", types[name], c.Config)
	if err != nil {
		return err
	}
	state, err := newState(types[name], c.State, "plantest")
	if err != nil {
		return err
	}

	if err := s.configure(ctx, providerConfig); err != nil {
		return err
	}
	if c.DataSource != "" {
		return s.read(ctx, name, config)
	}
	r := resource{session: s, name: name, schema: types[name], config: config}
	return r.plan(ctx, state, c.Replace)
}

func (s *session) configure(ctx context.Context, config object) error {
	prepared, err := s.server.ValidateProviderConfig(ctx, &tfprotov6.ValidateProviderConfigRequest{Config: config.encoded})
	if err != nil {
		return err
	}
	if err := s.report(prepared.Diagnostics); err != nil {
		return err
	}
	// Terraform sends the configuration as written, not the prepared one.
	configured, err := s.server.ConfigureProvider(server.NewRun(ctx), &tfprotov6.ConfigureProviderRequest{Config: config.encoded})
	if err != nil {
		return err
	}
	return s.report(configured.Diagnostics)
}

func (s *session) read(ctx context.Context, name string, config object) error {
	validated, err := s.server.ValidateDataResourceConfig(ctx, &tfprotov6.ValidateDataResourceConfigRequest{TypeName: name, Config: config.encoded})
	if err != nil {
		return err
	}
	// With an unknown in its configuration, a data source is read at apply.
	if err := s.report(validated.Diagnostics); err != nil || !config.value.IsFullyKnown() {
		return err
	}
	read, err := s.server.ReadDataSource(ctx, &tfprotov6.ReadDataSourceRequest{TypeName: name, Config: config.encoded})
	if err != nil {
		return err
	}
	return s.report(read.Diagnostics)
}

// report keeps the diagnostics, and returns errRejected if one is an error.
func (s *session) report(diagnostics []*tfprotov6.Diagnostic) error {
	for _, d := range diagnostics {
		s.findings = append(s.findings, newFinding(d))
	}
	if slices.ContainsFunc(diagnostics, isError) {
		return errRejected
	}
	return nil
}

func isError(d *tfprotov6.Diagnostic) bool { return d.Severity != tfprotov6.DiagnosticSeverityWarning }

// object is a configuration or state, beside its form on the wire.
type object struct {
	value   tftypes.Value
	encoded *tfprotov6.DynamicValue
}

func encode(schema *tfprotov6.Schema, value tftypes.Value) (object, error) {
	encoded, err := tfprotov6.NewDynamicValue(schema.ValueType(), value)
	return object{value, &encoded}, err
}
