package io.autoair.operations;

/** A subset of the tools, for clients that cap how many they take. */
public enum Profile {
  AUTHOR,
  OPERATE,
  RESEARCH
}
