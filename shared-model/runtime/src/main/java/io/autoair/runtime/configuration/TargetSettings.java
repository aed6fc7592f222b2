package io.autoair.runtime.configuration;

import java.nio.file.Path;
import java.util.Optional;

/** Where DAGs go live: a git branch when there is one, else the folder. */
public record TargetSettings(Path folder, Optional<GitSettings> git) {}
