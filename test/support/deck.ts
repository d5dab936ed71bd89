const sentence = "The bearing on the north abutment has moved and must be measured again. ";
const numbered = (count, line) => Array.from({ length: count }, (_, index) => line(index + 1)).join("\n");

/** A talk with every kind of block, and more of some than a slide holds. `figure` is a picture's address. */
export const deckBody = (figure) => `Findings of the autumn inspection

# Condition

## Summary
- The deck is **sound**, and the [joints](https://example.com) are *worn*[^1]
  - North joint: 12 mm
  - South joint: 4 mm
- Repairs & checks cost <5% of the budget

1. Measure
2. Repair
3. Reopen

Notes: Pause here for questions.

## Strain
- Peaks at noon
- Stays within the limit

![Strain over a day](${figure})

## Costs
By span, in thousands.

| Span | Work | Cost |
| --- | --- | --- |
${numbered(24, (n) => `| S${n} | ${n === 3 ? sentence.repeat(2) : "Sealing"} | ${n * 110} |`)}

## Steps
\`\`\`mermaid
flowchart LR
  A[Prüfung] --> B{Worn?} -->|yes| C[Repair]
  B-->D[Report]
\`\`\`

## ${sentence}${sentence}
${numbered(14, (n) => `${n}. Item${n} ${sentence}`)}

## Remarks
${sentence.repeat(40)}The end.

\`\`\`python
for span in spans:
    print(span)
\`\`\`

[^1]: Measured in October.
`;
