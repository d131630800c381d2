variable "replicas" {
  default = 3
}

variable "zones" {
  default = ["north-a", "north-c"]
}

resource "example_validation" "wrong" {
  rule {
    condition = var.replicas <= length(var.zones) # error: each replica needs a zone
    message   = "each replica needs a zone"
  }
  rule {
    check  = "zone"
    values = var.zones # error: "north-c"
  }
  rule {
    check  = "image"
    values = ["debian-11"] # warning: is deprecated
  }
  rule {
    pattern  = <<-EOT
      ^ north  # the region
      - [ab] $ # the zone
    EOT
    values   = var.zones # warning: "north-c"
    severity = "warning"
  }
}

resource "example_validation" "sound" {
  rule {
    condition = var.replicas > 0
  }
  rule {
    check  = "subnet"
    values = ["subnet-web"]
  }
}
