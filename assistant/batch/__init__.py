"""Files, folders and globs through the pipeline. Start at `job.Batch`."""
