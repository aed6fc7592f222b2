package io.autoair.ai.model;

import dev.langchain4j.data.message.SystemMessage;
import dev.langchain4j.data.message.UserMessage;
import dev.langchain4j.model.anthropic.AnthropicChatModel;
import dev.langchain4j.model.chat.ChatModel;
import dev.langchain4j.model.chat.response.ChatResponse;
import dev.langchain4j.model.googleai.GoogleAiGeminiChatModel;
import dev.langchain4j.model.ollama.OllamaChatModel;
import dev.langchain4j.model.openai.OpenAiChatModel;
import dev.langchain4j.model.output.FinishReason;
import dev.langchain4j.model.output.TokenUsage;
import io.autoair.ai.model.Answer.Ending;
import io.autoair.operations.Refusal;
import io.autoair.runtime.configuration.LlmSettings;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Asks one vendor's model. The texts go out as they are given, so mask them first. */
public final class Chat {
  private static final String OLLAMA_URL = "http://localhost:11434";

  /** Ollama's default is smaller than our prompts, and it cuts them without a word. */
  private static final int OLLAMA_CONTEXT = 32_768;

  private final ChatModel model;

  Chat(LlmSettings.Provider provider, LlmSettings settings) {
    VendorHttp http = new VendorHttp(settings);
    String key = settings.apiKey();
    // Retries are VendorHttp's: langchain4j's own do not see Retry-After or a cancellation.
    model =
        switch (provider) {
          case OPENAI ->
              OpenAiChatModel.builder()
                  .httpClientBuilder(http)
                  .baseUrl(settings.baseUrl())
                  .apiKey(key)
                  .modelName(settings.model())
                  .maxCompletionTokens(settings.maxOutputTokens())
                  .maxRetries(0)
                  .build();
          case ANTHROPIC ->
              AnthropicChatModel.builder()
                  .httpClientBuilder(http)
                  .baseUrl(settings.baseUrl())
                  .apiKey(key)
                  .modelName(settings.model())
                  .maxTokens(settings.maxOutputTokens())
                  .maxRetries(0)
                  .build();
          case GEMINI ->
              GoogleAiGeminiChatModel.builder()
                  .httpClientBuilder(http)
                  .baseUrl(settings.baseUrl())
                  .apiKey(key)
                  .modelName(settings.model())
                  .maxOutputTokens(settings.maxOutputTokens())
                  .maxRetries(0)
                  .build();
          case OLLAMA ->
              OllamaChatModel.builder()
                  .httpClientBuilder(http)
                  .baseUrl(Objects.requireNonNullElse(settings.baseUrl(), OLLAMA_URL))
                  .customHeaders(key == null ? Map.of() : Map.of("Authorization", "Bearer " + key))
                  .modelName(settings.model())
                  .numPredict(settings.maxOutputTokens())
                  .numCtx(OLLAMA_CONTEXT)
                  .maxRetries(0)
                  .build();
        };
  }

  /** Blocks until the answer is whole. Every failure, and a cancellation, is a {@link Refusal}. */
  public Answer ask(String instructions, String request) {
    ChatResponse response;
    try {
      response = model.chat(SystemMessage.from(instructions), UserMessage.from(request));
    } catch (RuntimeException fault) {
      throw refusal(fault);
    }
    TokenUsage usage = Objects.requireNonNullElseGet(response.tokenUsage(), TokenUsage::new);
    int input = Objects.requireNonNullElse(usage.inputTokenCount(), 0);
    // Gemini bills its reasoning as output, but counts it in the total alone.
    int rest = Objects.requireNonNullElse(usage.totalTokenCount(), 0) - input;
    return new Answer(
        Objects.requireNonNullElse(response.aiMessage().text(), ""),
        ending(response.finishReason()),
        input,
        Math.max(rest, Objects.requireNonNullElse(usage.outputTokenCount(), 0)));
  }

  private static Ending ending(@Nullable FinishReason reason) {
    if (reason == null || reason == FinishReason.STOP) {
      return Ending.COMPLETE;
    }
    return reason == FinishReason.LENGTH ? Ending.OUT_OF_TOKENS : Ending.STOPPED;
  }

  /** The library's own words are left out, also from the log: they may quote a request. */
  private static Refusal refusal(RuntimeException fault) {
    for (Throwable cause = fault; cause != null; cause = cause.getCause()) {
      if (cause instanceof Refusal refusal) {
        return refusal;
      }
    }
    return new Refusal(
        Refusal.Kind.UNAVAILABLE,
        "the model's server sent no answer in its provider's format ("
            + fault.getClass().getSimpleName()
            + ")",
        "check that ai.llm.base_url fits ai.llm.provider; if it does, the vendor may have blocked the request, so reword it");
  }
}
