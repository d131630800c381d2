package flight

import (
	"crypto/sha256"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/breaker"
)

// generation is half the number of answers that a Group keeps.
const generation = 50_000

type cacheKey struct {
	endpoint         breaker.Endpoint
	client, question any
}

// cache drops its older half when it is full. An answer that is used again
// moves to the newer half.
type cache struct{ newer, older map[cacheKey]Answer }

func (c *cache) get(k cacheKey) (Answer, bool) {
	answer, ok := c.newer[k]
	if !ok {
		if answer, ok = c.older[k]; ok {
			c.put(k, answer)
		}
	}
	return answer, ok
}

func (c *cache) put(k cacheKey, answer Answer) {
	if c.newer == nil || len(c.newer) >= generation {
		c.newer, c.older = map[cacheKey]Answer{}, c.newer
	}
	c.newer[k] = answer
}

// Digest returns a cache key for text, which is small however long the text is.
func Digest(text string) any {
	if len(text) <= 128 {
		return text
	}
	return sha256.Sum256([]byte(text))
}
