:- module(test_terms, []).
:- use_module(library(plunit)).
:- use_module(library(version_space)).
:- use_module(library(version_space/languages/terms/count), []).
:- use_module(oracle, [for_seeds/2, same/2, chance/1]).

/** <module> Terms as a language: worked examples, and brute force on random cases */

% Makes hypotheses comparable. Repeats stay, so that an answer given twice is noticed.
frozen(Hypotheses, Sorted) :-
    findall(H, ( member(H, Hypotheses), numbervars(H, 0, _, [functor_name(v)]) ), Ground),
    msort(Ground, Sorted).

alike(Found, Expected) :-
    frozen(Found, These),
    frozen(Expected, Those),
    same(These, Those).

% Every term that subsumes a ground one. Seen pairs each variable with what it stands for.
pattern(Term, Variable, Seen, [Term-Variable|Seen]).
pattern(Term, Variable, Seen, Seen) :-
    member(Other-Variable, Seen),
    Other == Term.
pattern(Term, Term, Seen, Seen) :-
    atomic(Term).
pattern(Term, Pattern, Seen0, Seen) :-
    compound(Term),
    compound_name_arguments(Term, Name, Arguments),
    foldl(pattern, Arguments, Patterns, Seen0, Seen),
    compound_name_arguments(Pattern, Name, Patterns).

right(H, +Instance) :- subsumes_term(H, Instance).
right(H, -Instance) :- \+ subsumes_term(H, Instance).

members(Examples, Members) :-
    memberchk(+First, Examples),
    findall(H, ( pattern(First, H, [], _), maplist(right(H), Examples) ), Members).

fit(Examples) :-
    ( memberchk(+_, Examples) -> members(Examples, [_|_]) ; true ).

extremes(Members, S, G) :-
    findall(H, ( member(H, Members), \+ ( member(O, Members), above(H, O) ) ), S),
    findall(H, ( member(H, Members), \+ ( member(O, Members), above(O, H) ) ), G).

above(General, Specific) :-
    General \=@= Specific,
    subsumes_term(General, Specific).

random_term(Depth, Term) :-
    (   Depth > 0,
        chance(0.45)
    ->  random_member(Term, [g(_), g(_), [_|_]]),
        Less is Depth - 1,
        term_variables(Term, Arguments),
        maplist(random_term(Less), Arguments)
    ;   random_member(Term, [a, a, a, a, b, ?, none()])
    ).

mutated(Rate, Term, Mutant) :-
    (   chance(Rate)
    ->  random_term(1, Mutant)
    ;   compound(Term)
    ->  compound_name_arguments(Term, Name, Arguments),
        maplist(mutated(Rate), Arguments, Mutants),
        compound_name_arguments(Mutant, Name, Mutants)
    ;   Mutant = Term
    ).

near(Model, Rate, Instance) :-
    repeat,
    mutated(Rate, Model, Instance),
    Instance \== none(),
    !.

% The first example is a positive of at most eight symbols, and the others are like it.
case(Model, [+Model|Examples], Members) :-
    once(( repeat,
           random_member(Model, [f(A, _), f(A, _, _), f(A, A), f(A, _, A), f(A, B, B, A)]),
           term_variables(Model, Arguments),
           maplist(random_term(2), Arguments),
           aggregate_all(count, sub_term(_, Model), Symbols),
           Symbols =< 8
         )),
    findall(H, pattern(Model, H, [], _), Patterns),
    random_member(Target, Patterns),
    random_between(0, 8, Count),
    findall(Example,
            ( between(1, Count, _),
              near(Model, 0.25, Instance),
              ( \+ subsumes_term(Target, Instance), chance(0.95) -> Sign = (-) ; Sign = (+) ),
              Example =.. [Sign, Instance]
            ),
            Examples),
    members([+Model|Examples], Members).

shuffled_space(Examples, Shuffled, Space) :-
    random_permutation(Examples, Shuffled),
    examples_space(terms, Shuffled, Space).

boundaries :-
    case(_, Examples, Members),
    extremes(Members, S, G),
    shuffled_space(Examples, Shuffled, Space),
    (   version_space(terms, Shuffled, Upper, Lower)
    ->  alike(Upper, G),
        alike(Lower, S),
        version_space(terms, Examples, Again, _),
        Again =@= Upper,
        space_shortest(Space, 1000, Shortest, [complete(true)]),
        alike(Shortest, G)
    ;   same(Members, [])
    ),
    findall(H, space_member(Space, H), Listed),
    alike(Listed, Members),
    length(Members, Count),
    space_size(Space, Size),
    same(Size, Count),
    (   S = [Lgg]                       % the way to count that is kept for long terms
    ->  findall(Negative, member(-Negative, Examples), Negatives),
        vs_term_count:by_exclusion(Lgg, Negatives, Excluded),
        same(Excluded, Count)
    ;   true
    ),
    ( nth0(Count, [collapsed, converged], Expected) -> true ; Expected = open ),
    space_status(Space, Status),
    same(Status, Expected).

votes(Members, Instance, Votes) :-
    aggregate_all(count, ( member(H, Members), subsumes_term(H, Instance) ), Votes).

verdicts :-
    case(Model, Examples, Members),
    shuffled_space(Examples, _, Space),
    length(Members, Size),
    forall(( Size > 0, between(1, 4, _), near(Model, 0.2, Instance) ),
           ( votes(Members, Instance, Count),
             once(member(Count-Expected, [Size-positive, 0-negative, _-unknown])),
             space_votes(Space, Instance, Votes),
             space_verdict(Space, Instance, Verdict),
             same(Verdict-Votes, Expected-Count)
           )),
    (   Size > 1
    ->  space_question(Space, Question, Votes),
        votes(Members, Question, Votes),
        frozen(Members, Others),
        forall(( member(Other, Others), votes(Members, Other, Rival) ),
               abs(2*Votes - Size) =< abs(2*Rival - Size))
    ;   Size =:= 1
    ->  \+ space_question(Space, _, _)
    ;   true
    ).

conflicts :-
    case(Model, Examples0, _),
    findall(+Instance, ( between(1, 2, _), near(Model, 0.3, Instance) ), More),
    append(Examples0, More, Examples),
    shuffled_space(Examples, Shuffled, Space),
    (   space_conflict(Space, Conflict)
    ->  forall(member(Number-Example, Conflict), nth1(Number, Shuffled, Example)),
        pairs_values(Conflict, Own),
        \+ fit(Own),
        forall(select(_, Own, Fewer), fit(Fewer))
    ;   fit(Examples)
    ).

steps :-
    case(_, Examples, _),
    examples_space(terms, Examples, Space),
    forall(space_step(Space, step(Number, _, S, G, Size, _)),
           ( length(Taught, Number),
             append(Taught, _, Examples),
             members(Taught, Members),
             extremes(Members, Least, Greatest),
             alike(S, Least),
             alike(G, Greatest),
             length(Members, Size)
           )).

worked([+obj(small, red), +obj(large, red), -obj(small, blue)], 1, [obj(_, red)], obj(_, red)).
worked([+f(a, a), -f(a, b)], 3, [f(_, a), f(X, X)], f(a, a)).
worked([+[a, a], +[b, b], -[a, b]], 2, [[X, X|_]], [X, X]).
worked([+(2+3=3+2), +(1+4=4+1), -(2+3=2+3)], 3, [X+_=_+X, _+Y=Y+_], X+Y=Y+X).
worked([+[a, b, c], +[a, b], -[b, b]], 3, [[a|_]], [a, b|_]).
worked([+move(sq(a, 1), sq(a, 5)), +move(sq(c, 2), sq(c, 8)), -move(sq(a, 1), sq(b, 2))], 1,
       [move(sq(F, _), sq(F, _))], move(sq(F, _), sq(F, _))).
worked([+f(1, "s"), +f(1.0, "s"), -f(1, s)], 1, [f(_, "s")], f(_, "s")).
worked([+f(any(), ?), -f(none(), ?)], 2, [f(any(), _)], f(any(), ?)).
worked([+a, +b], 1, [_], _).

printed(Goal, Lines) :-
    with_output_to(string(Text), Goal),
    split_string(Text, "\n", " ", Lines).

:- begin_tests(terms).

test(agree, forall(member(Property-Count,
                          [boundaries-250, verdicts-80, conflicts-120, steps-60]))) :-
    for_seeds(Count, Property).

test(worked, forall(worked(Examples, Size, G, S))) :-
    version_space(terms, Examples, Upper, Lower),
    alike(Upper, G),
    alike(Lower, [S]),
    examples_space(terms, Examples, Space),
    space_size(Space, Size).

% plunit warns of a choice point.
test(deterministic) :-
    examples_space(terms, [+f(a, a), -f(a, b)], Space),
    space_update([+f(c, c)], Space, Later),
    space_status(Later, converged),
    space_status(Space, open),
    space_member(Space, f(X, X)),
    space_covers(Space, f(X, X), f(b, b)),
    space_more_general(Space, f(X, Y), f(Y, X)),
    space_verdict(Space, f(b, b), unknown),
    space_votes(Space, f(b, b), 1),
    space_question(Space, _, _),
    space_question(Space, f(b, a), 1, [pool([f(a, a), f(b, b), f(b, a)]), skip([f(b, b)])]),
    space_shortest(Space, 1, [_], [complete(false)]),
    space_step(Space, step(2, _, _, _, 3, _)),
    printed(print_space(Space), _),
    var(X).

test(binding_an_answer_leaves_the_space, S =@= f(Y, Y, _)) :-
    examples_space(terms, [+f(a, a, a), +f(b, b, c)], Space),
    space_specific(Space, f(1, 1, 2)),
    once(( space_member(Space, Member), Member = f(3, 3, 4) )),
    space_specific(Space, S).

test(answers_share_no_variables, Count == 5) :-
    version_space(terms, [+(2+3=3+2), +(1+4=4+1), -(2+3=2+3)], [G, _], [S]),
    term_variables(G-S, Variables),
    length(Variables, Count).

test(a_hypothesis_is_checked_as_it_stands, fail) :-
    examples_space(terms, [+f(a, a), -f(a, b)], Space),
    ( space_member(Space, f(_, _)) ; space_more_general(Space, f(X, X), f(X, _)) ).

test(find_s, H =@= [X, X|_]) :-
    find_s(terms, [+[a, a], -[b, b], +[c, c, c]], H).

test(no_examples, U-L =@= [_]-[none()]) :-
    version_space(terms, [], U, L).

test(no_positive_answers) :-
    examples_space(terms, [-f(a, b)], Space),
    space_status(Space, open),
    space_size(Space, inf),
    space_verdict(Space, f(a, b), negative),
    space_verdict(Space, f(a, a), unknown),
    space_votes(Space, f(a, a), 3),
    space_question(Space, f(a, a), none, [pool([f(a, b), f(a, a)])]),
    printed(print_space(Space),
            [_, "S: nothing", "G: not listed, as there is no positive yet", ""]).

test(no_positive_errors,
     [ forall(member(Goal, [ space_general(S, _), space_member(S, _), space_question(S, _, _),
                             space_step(S, _), dual_find_s(terms, [+b, -a], _)
                           ])),
       error(no_positive)
     ]) :-
    examples_space(terms, [-a], S),
    Goal.

test(none_is_no_instance, error(type_error(instance, none()))) :-
    examples_space(terms, [+a, -none()], _).

test(cyclic, error(domain_error(acyclic_term, _))) :-
    Term = f(Term),
    examples_space(terms, [+Term], _).

test(variables_are_named, Lines == ["Open: 3 hypotheses.", "S: f(X, X, '$VAR'(1), _)"]) :-
    examples_space(terms, [+f(a, a, '$VAR'(1), b), +f(c, c, '$VAR'(1), d),
                           -f(a, b, '$VAR'(1), b)], Space),
    printed(print_space(Space), [First, Second|_]),
    Lines = [First, Second].

test(counts_without_listing, Size =:= 2^200 + 1) :-
    numlist(1, 200, Numbers),
    Term =.. [f|Numbers],
    examples_space(terms, [+Term], Space),
    space_size(Space, Size).

% A cut after k elements leaves Bell(k+1) ways, and so does the whole list.
test(a_long_list_of_repeats, Size =:= 256 * (Cuts + 1_382_958_545)) :-
    findall(a, between(1, 14, _), List),
    examples_space(terms, [+f(List, b, c, d, e, f, g, h, i), -g], Space),
    space_size(Space, Size),
    sum_list([1, 2, 5, 15, 52, 203, 877, 4140, 21147, 115975, 678570, 4213597, 27644437,
              190899322, 1382958545], Cuts).

test(general_of_a_long_list, Count == 20) :-
    findall(Digit, ( between(1, 2000, N), Digit is N mod 3 ), List),
    examples_space(terms, [+List, -[x|List]], Space),
    findall(G, limit(20, space_general(Space, G)), General),
    length(General, Count).

test(too_many_to_count, error(uncountable(_))) :-
    findall(a, between(1, 2500, _), List),
    examples_space(terms, [+List], Space),
    space_size(Space, _).

test(general_is_lazy, Count == 5) :-
    numlist(1, 60, Numbers),
    Positive =.. [f|Numbers],
    findall(-Negative,
            ( between(0, 29, Pair),
              findall(V, ( member(N, Numbers), ( (N-1) // 2 =:= Pair -> V = x ; V = N ) ), Values),
              Negative =.. [f|Values]
            ),
            Negatives),
    examples_space(terms, [+Positive|Negatives], Space),
    aggregate_all(count, limit(5, space_general(Space, _)), Count).

:- end_tests(terms).
