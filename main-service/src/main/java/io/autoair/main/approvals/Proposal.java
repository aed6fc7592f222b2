package io.autoair.main.approvals;

import io.autoair.operations.Caller;
import io.autoair.operations.proposals.ListProposals;
import io.autoair.operations.proposals.ListProposals.State;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A write that waits for approval.
 *
 * @param digest names the version, whatever it replaces and wherever it goes
 * @param teams those that own the DAG before and after
 * @param reviews oldest first, and only the last of each reviewer
 */
public record Proposal(
    Terms terms,
    String digest,
    List<String> teams,
    List<Person> proposers,
    String at,
    @Nullable String message,
    List<String> words,
    List<Review> reviews,
    boolean closed) {
  private static final Duration LIFETIME = Duration.ofDays(30);

  /** Users are told apart by subject; the name is for readers. */
  public record Person(String subject, String name) {
    public static Person of(Caller caller) {
      return new Person(caller.subject(), caller.name());
    }
  }

  /** One verdict. */
  public record Review(Person by, boolean approved, @Nullable String comment, String at) {}

  Instant expires() {
    return Instant.parse(at).plus(LIFETIME);
  }

  /** The approvals since the last rejection, but for those of {@code authors}. */
  List<Person> approvers(Set<String> authors) {
    List<Person> approvers = new ArrayList<>();
    for (Review review : reviews) {
      if (!review.approved()) {
        approvers.clear();
      } else if (!authors.contains(review.by().subject())) {
        approvers.add(review.by());
      }
    }
    return approvers;
  }

  /** The last review, if it is a rejection. */
  public Optional<Review> rejection() {
    return reviews.stream().reduce((older, newer) -> newer).filter(review -> !review.approved());
  }

  public boolean isReviewedBy(Caller caller) {
    return reviews.stream().anyMatch(review -> review.by().subject().equals(caller.subject()));
  }

  Proposal alsoBy(List<Person> others) {
    return with(
        Stream.concat(proposers.stream(), others.stream()).distinct().toList(), reviews, closed);
  }

  Proposal reviewed(Review review) {
    List<Review> next = new ArrayList<>(reviews);
    next.removeIf(earlier -> earlier.by().subject().equals(review.by().subject()));
    next.add(review);
    return with(proposers, next, closed);
  }

  Proposal close() {
    return with(proposers, reviews, true);
  }

  ListProposals.Item item(boolean open, Set<String> authors) {
    State waiting = approvers(authors).isEmpty() ? State.PENDING : State.APPROVED;
    return new ListProposals.Item(
        terms.etag(),
        terms.dagId(),
        terms.environment(),
        terms.action(),
        !open ? State.CLOSED : rejection().isPresent() ? State.REJECTED : waiting,
        terms.baseEtag(),
        proposers.stream().map(Person::name).toList(),
        at,
        message,
        words,
        reviews.stream()
            .map(
                review ->
                    new ListProposals.Review(
                        review.by().name(), review.approved(), review.comment(), review.at()))
            .toList());
  }

  private Proposal with(List<Person> people, List<Review> verdicts, boolean isClosed) {
    return new Proposal(terms, digest, teams, people, at, message, words, verdicts, isClosed);
  }
}
