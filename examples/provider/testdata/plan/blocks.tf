resource "terraform_data" "later" {}

locals {
  unknown = terraform_data.later.id
}

resource "probe_values" "list" {
  list_block {
    a = local.unknown
    b = "first" # error: saw string(first) ... list_block[0].b
  }
  list_block {
    inner {
      a = local.unknown
    }
    inner {
      a = "deep" # error: saw string(deep) ... list_block[1].inner[1].a
      b = local.unknown
    }
  }
}

resource "probe_values" "set_of_one" {
  set_block {
    a = local.unknown
    b = "only" # error: saw string(only) ... set_block
  }
}

resource "probe_values" "set_of_two" { # error: saw string(z) ... set_block # error: saw string(y) ... set_block
  set_block {
    a = "z"
    b = local.unknown
  }
  set_block {
    a = "y"
  }
}

# The CLI cannot point into a dynamic block, so the text must name the place.
resource "probe_values" "dynamic" { # error: saw string(one) ... list_block[0].a # error: saw string(three) ... list_block[2].a
  dynamic "list_block" {
    for_each = ["one", local.unknown, "three"]
    content {
      a = list_block.value
    }
  }
}

resource "probe_values" "dynamic_unknown" {
  dynamic "list_block" {
    for_each = split(",", local.unknown)
    content {
      a = list_block.value
    }
  }
}

# Only the newest CLIs point into a block that is written as an attribute.
resource "probe_values" "attribute_mode" { # error within: saw string(inline) ... attr_block[1].b
  attr_block = [
    { a = local.unknown, b = null },
    { a = null, b = "inline" },
  ]
}

resource "probe_values" "attribute_mode_as_block" { # error within: saw string(nested) ... attr_block[0].b
  attr_block {
    a = local.unknown
    b = "nested"
  }
}
