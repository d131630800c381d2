package schema_test

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/schema"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/validation"
)

func ExampleWarning() {
	isCurrent := validation.Check[string](func(_ context.Context, image string, _ any) error {
		if image == "debian-12" {
			return schema.Warning(fmt.Errorf("%s is deprecated", image))
		}
		return nil
	})
	p := cloudProvider(map[string]*schema.Schema{
		"image": {Type: schema.TypeString, Required: true, NetworkValidators: []schema.NetworkValidator{isCurrent}},
	})
	printPlan(p, map[string]any{"image": "debian-12"})
	// Output: warning at image: debian-12 is deprecated
}

// A value that could not be checked fails the plan only in strict mode.
func ExampleUnavailable() {
	apiIsDown := validation.Check[string](func(context.Context, string, any) error {
		return schema.Unavailable(errors.New("503 Service Unavailable"))
	})
	p := cloudProvider(map[string]*schema.Schema{
		"image": {Type: schema.TypeString, Required: true, NetworkValidators: []schema.NetworkValidator{apiIsDown}},
	})
	printPlan(p, map[string]any{"image": "debian-13"})

	p.Preflight.Mode = "strict"
	printPlan(p, map[string]any{"image": "debian-13"})
	// Output:
	// warning at image: Value was not checked
	// error at image: Value was not checked
}

func ExampleRetryAfter() {
	calls := 0
	throttled := validation.Check[string](func(context.Context, string, any) error {
		if calls++; calls == 1 {
			return schema.RetryAfter(errors.New("HTTP 429"), 150*time.Millisecond)
		}
		return errors.New("no such image")
	})
	p := cloudProvider(map[string]*schema.Schema{
		"image": {Type: schema.TypeString, Required: true, NetworkValidators: []schema.NetworkValidator{throttled}},
	})
	printPlan(p, map[string]any{"image": "debian-31"})
	// Output: error at image: no such image
}

func ExampleDenied() {
	forbidden := validation.Check[string](func(context.Context, string, any) error {
		return schema.Denied(errors.New("403: images.get is not allowed"))
	})
	p := cloudProvider(map[string]*schema.Schema{
		"image": {Type: schema.TypeString, Required: true, NetworkValidators: []schema.NetworkValidator{forbidden}},
	})
	printPlan(p, map[string]any{"image": "debian-12"})
	// Output: warning at image: Value was not checked
}

func ExamplePostpone() {
	indexed := validation.Check[string](func(context.Context, string, any) error {
		return schema.Postpone("the image index is being rebuilt")
	})
	p := cloudProvider(map[string]*schema.Schema{
		"image": {Type: schema.TypeString, Required: true, NetworkValidators: []schema.NetworkValidator{indexed}},
	})
	printPlan(p, map[string]any{"image": "debian-12"})
	// Output: ok
}
