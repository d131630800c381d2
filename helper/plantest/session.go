package plantest

import (
	"context"
	"errors"
	"slices"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/host"
)

// errRejected ends a session in which the provider has reported an error.
var errRejected = errors.New("rejected")

// session plays Terraform's side of a provider process, for one case.
type session struct {
	server   tfprotov6.ProviderServer
	findings Findings
}

// run converts all the cases before it configures the provider. Otherwise an error from the provider
// could hide a mistake in a later case.
func run(ctx context.Context, provider tfprotov6.ProviderServer, cases []Case) ([]Findings, error) {
	resources := make([]resource, len(cases))
	for i, c := range cases {
		resources[i] = resource{session: &session{server: provider}, Case: c}
	}
	if err := planAll(ctx, resources); err != nil {
		return nil, err
	}
	findings := make([]Findings, len(cases))
	for i, r := range resources {
		findings[i] = r.findings
	}
	return findings, nil
}

// planAll sends Terraform's requests in Terraform's order. The first case has the provider's findings,
// and an error among those ends the run. A rejection of any other case ends only that case.
func planAll(ctx context.Context, resources []resource) error {
	step := func(i int, do func(context.Context) error) error {
		r := &resources[i]
		if r.rejected {
			return nil
		}
		err := do(r.Trace.attach(ctx))
		r.rejected = errors.Is(err, errRejected)
		if err != nil && !r.rejected {
			return caseError(len(resources), i, err)
		}
		return nil
	}

	first := &resources[0]
	var schemas *tfprotov6.GetProviderSchemaResponse
	var providerConfig object
	err := step(0, func(ctx context.Context) (err error) {
		schemas, err = first.server.GetProviderSchema(ctx, &tfprotov6.GetProviderSchemaRequest{})
		if err != nil {
			return err
		}
		if err := first.report(schemas.Diagnostics); err != nil {
			return err
		}
		providerConfig, err = newObject("ProviderConfig", schemas.Provider, first.ProviderConfig)
		return err
	})
	if err != nil || first.rejected {
		return err
	}
	for i := range resources {
		if err := resources[i].prepare(schemas, i); err != nil {
			return caseError(len(resources), i, err)
		}
	}
	err = step(0, func(ctx context.Context) error { return first.configure(ctx, providerConfig) })
	if err != nil || first.rejected {
		return err
	}
	for i := range resources {
		if err := step(i, resources[i].upgrade); err != nil {
			return err
		}
	}
	for i := range resources {
		if err := step(i, resources[i].plan); err != nil {
			return err
		}
	}
	return nil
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
	configured, err := s.server.ConfigureProvider(host.NewRun(ctx), &tfprotov6.ConfigureProviderRequest{Config: config.encoded})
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
