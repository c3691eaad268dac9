provider "aws" {
  region                      = "eu-central-1"
  skip_credentials_validation = true
  skip_metadata_api_check     = true
}

resource "aws_backup_logically_air_gapped_vault" "archive" {
  name               = "archive"
  min_retention_days = 7
  max_retention_days = 30
  tags               = { Owner = "bob" }

  lifecycle {
    ignore_changes = [tags["Owner"]]
  }
}
