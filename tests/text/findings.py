"""An annotation in a form that is short to compare."""


def shifts(annotator, text):
    return [(shift.shifter.lemma, shift.scope.lemma, shift.after) for shift in annotator.annotate(text).shifts]


def holders(annotator, text):
    return {
        opinion.expression.lemma: opinion.holder.span.text if opinion.holder.span else opinion.holder.kind
        for opinion in annotator.annotate(text).opinions
    }
