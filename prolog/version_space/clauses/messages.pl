:- module(vs_clause_messages, []).

/** <module> The words for how a task was read, and for faults in it or in its background */

:- autoload(text, [declaration_text/2]).

:- multifile prolog:error_message//1, prolog:message//1.

prolog:message(vs_task(passed(Text))) -->
    [ 'Passed over ~w'-[Text] ].
prolog:message(vs_task(assumed(Declaration))) -->
    { declaration_text(Declaration, Text) },
    [ 'Assumed ~w'-[Text] ].

prolog:error_message(background_error(Goal, Fault)) -->
    [ 'The goal ' ], shown(Goal), [ ' ' ],
    fault(Fault).
prolog:error_message(task_error(Why)) -->
    refusal(Why).

shown(Term) -->
    { copy_term(Term, Shown, _),
      term_variables(Shown, Variables),
      blank(Variables)
    },
    [ '~W'-[Shown, [quoted(true), numbervars(true), max_depth(12), spacing(next_argument)]] ].

blank([]).
blank(['$VAR'('_')|Variables]) :-
    blank(Variables).

fault(endless(Inferences)) -->
    [ 'had not ended after ~D inferences; if it does end, raise max_inferences'-[Inferences] ].
fault(overflow) -->
    [ 'overflowed the stack' ].
fault(unbound) -->
    [ 'leaves an argument unbound; make that argument an input' ].
fault(unsteady) -->
    [ 'is covered in one proof and not in another; the background must not change as it runs, \c
       nor depend on which arguments are bound' ].
fault(raised(Ball)) -->
    (   { subsumes_term(error(existence_error(procedure, _:_), _), Ball) }
    ->  { Ball = error(existence_error(_, _:Predicate), _) },
        [ 'calls ~q, which is not defined'-[Predicate] ]
    ;   { subsumes_term(error(_, _), Ball) }
    ->  [ 'raised an error: ' ],
        prolog:translate_message(Ball)
    ;   [ 'threw ~q'-[Ball] ]
    ).

refusal(no_positives) -->
    [ 'There is no positive example to learn clauses from' ].
refusal(heads([])) -->
    !,
    [ 'There are modes for the body but none for the head; add a modeh' ].
refusal(heads(Modes)) -->
    [ 'Give one mode for the head, not ~q'-[Modes] ].
refusal(example(Example, Predicate)) -->
    [ 'The example ' ], shown(Example), [ ' is not a ground atom of ~w'-[Predicate] ].
refusal(one_example(Text)) -->
    [ 'Give one example at a time, not "~w"'-[Text] ].
refusal(mode(Mode)) -->
    shown(Mode), [ ' is not a mode such as has_car(+train, -car)' ].
refusal(recursion(Predicate)) -->
    [ 'Recursion is out of scope, and the modes allow ~q in its own body; \c
       remove that mode to learn without it'-[Predicate] ].
refusal(undefined(Predicate)) -->
    [ 'There is a mode for ~q, which the background does not define'-[Predicate] ].
refusal(too_few_variables(Most, Arity)) -->
    [ 'max_vars is ~d, but the head alone has ~d variables'-[Most, Arity] ].
refusal(setting(Setting)) -->
    [ 'In ~q, give a whole number'-[Setting] ].
refusal(one_variable(Type)) -->
    [ 'one_variable(~q) needs a head with exactly one input of that type'-[Type] ].
refusal(too_many_constants(Predicate)) -->
    [ 'Finding the constants would call ~q over a million times; \c
       list them as facts named for their type'-[Predicate] ].
refusal(not_utf8(File)) -->
    [ '~w is not in UTF-8; save it so, or start it with :- encoding(iso_latin_1).'-[File] ].
refusal(folder(Folder)) -->
    [ '~w is a folder. Only pyvs induce reads the bias.pl of Popper; give task_space/3 \c
       [background-File, examples-File] and declarations(Modes)'-[Folder] ].
refusal(not_loaded(File)) -->
    [ '~w did not load without errors'-[File] ].
refusal(lgg_too_large(Most)) -->
    [ 'The least general generalisation passes ~D literals, and may be infinite'-[Most] ].
