:- module(vs_vector_spaces,
          [ learn/3, collapsed/2, fitting/3, status/3, size/3, specific/3, sample/3, general/3,
            members/3, shortest/5, bundles/3, part/4, verdict/4, votes/4, question/4,
            hypothesis/4, instance/3, conditions/4,
            shaped/3,                   % +Shape, ?Vector, ?Term
            instance_list/5,            % +Shape, +Attributes, +Where, +Instance, -Values
            must_be_finite/1            % +Attribute
          ]).
:- use_module('../attribute').
:- use_module('../search/problem').
:- use_module('../search/specific').
:- use_module('../space', [complain/3]).
:- use_module('../tables', [at/3]).
:- autoload('../answers/question', [problem_question/3]).
:- autoload('../answers/verdicts', [problem_verdict/3]).
:- autoload('../search/parts', [member_vector/2, part_problem/3]).
:- autoload('../search/route', [any_general/2, bulk_general/2, first_general/4]).
:- autoload('../search/scales', [problem_size/2, problem_votes/3]).
:- autoload(library(apply), [foldl/4, foldl/5, maplist/3, maplist/4, maplist/5]).
:- autoload(library(error), [must_be/2]).
:- autoload(library(lists), [member/2, nth1/3, same_length/2]).
:- autoload(library(option), [select_option/3]).
:- autoload(library(pairs), [pairs_keys_values/3]).

/** <module> What a space of vectors answers

These are the predicates that space.pl asks for. The state is a problem, as in
search/problem.pl, so that no answer needs the boundaries.
*/

:- multifile prolog:error_message//1.

prolog:error_message(infinitely_many(members, Name)) -->
    [ 'Infinitely many hypotheses fit, as ~q is a real number; give its constraint'-[Name] ].
prolog:error_message(infinitely_many(specific, Name)) -->
    [ 'S is infinite while no positive has a value for the real number ~q'-[Name] ].

%!  shaped(+Shape, ?Vector, ?Term) is det.
%
%   Term is the instance or hypothesis Vector as the user writes it.

shaped(bare, [Term], Term).
shaped(vector, Vector, Vector).

%!  instance_list(+Shape, +Attributes, +Where, +Instance, -Values) is det.
%
%   Where is Format-Arguments, which names Instance in an error.

instance_list(Shape, Attributes, Format-Arguments, Instance, Values) :-
    shaped(Shape, Values, Instance),
    (   \+ same_length(Attributes, Values)
    ->  length(Attributes, Count),
        complain(type_error(instance, Instance), "~@ needs a list of length ~d",
                 [format(Format, Arguments), Count])
    ;   member(Value, [any(), none()]),
        memberchk(Value, Values)
    ->  complain(type_error(value, Value), "~@: write ? for a missing value",
                 [format(Format, Arguments)])
    ;   true
    ).

%!  must_be_finite(+Attribute) is det.
%
%   Raises an error unless all the most specific constraints of Attribute can be listed.

must_be_finite(Attribute) :-
    must_be_listed(Attribute),
    (   kind(Attribute, property(endless))
    ->  arg(1, Attribute, Name),
        throw(error(infinitely_many(specific, Name), _))
    ;   true
    ).

learn(vectors(Shape, Attributes, _), Examples, Problem) :-
    ( Shape == bare -> maplist(listed_example, Examples, Rows) ; Rows = Examples ),
    new_problem(Attributes, Rows, Problem).

listed_example(+Node, +[Node]).
listed_example(-Node, -[Node]).

collapsed(_, Problem) :-
    problem_collapsed(Problem).

fitting(Data, Problem, Hypothesis) :-
    sample(Data, Problem, Hypothesis).

status(Data, Problem, Status) :-
    (   problem_collapsed(Problem)
    ->  Status = collapsed
    ;   \+ problem_property(Problem, endless, _),
        converged(Data, Problem)
    ->  Status = converged
    ;   Status = open
    ).

converged(Data, Problem) :-
    (   has_positive(Problem)
    ->  once(findnsols(2, Specific, specific(Data, Problem, Specific), Some)),
        Some = [Only],
        arg(1, Data, Shape),
        shaped(Shape, Vector, Only),
        \+ has_spare(Problem, Vector),
        once(general(Data, Problem, General)),
        General == Only
    ;   forall(problem_attribute(Problem, _, Attribute, _), must_be_listed(Attribute)),
        \+ specific_vector(Problem, _)
    ).

size(_, Problem, Size) :-
    (   problem_collapsed(Problem)
    ->  Size = 0
    ;   problem_property(Problem, endless, _)
    ->  Size = inf
    ;   problem_size(Problem, Size)
    ).

specific(Data, Problem, Hypothesis) :-
    forall(( has_positive(Problem), problem_attribute(Problem, _, Attribute, []) ),
           must_be_finite(Attribute)),
    sample(Data, Problem, Hypothesis).

sample(vectors(Shape, _, _), Problem, Hypothesis) :-
    (   has_positive(Problem)
    ->  specific_vector(Problem, Vector),
        shaped(Shape, Vector, Hypothesis)
    ;   Hypothesis = none()
    ).

general(vectors(Shape, _, _), Problem, Hypothesis) :-
    \+ problem_collapsed(Problem),
    (   any_general(Problem, Vector)
    *-> shaped(Shape, Vector, Hypothesis)
    ;   Hypothesis = none()
    ).

shortest(vectors(Shape, _, _), Problem, Count, Seconds, Listing) :-
    (   problem_collapsed(Problem)
    ->  Listing = listing([], true, true)
    ;   first_general(Problem, Count, Seconds, listing(Vectors, Complete, Optimal)),
        maplist(shaped(Shape), Vectors, Hypotheses),
        (   Hypotheses-Complete \== []-true
        ->  Listing = listing(Hypotheses, Complete, Optimal)
        ;   Count > 0
        ->  Listing = listing([none()], true, true)
        ;   Listing = listing([], false, true)
        )
    ).

bundles(_, Problem, Factors) :-
    \+ problem_collapsed(Problem),
    ( bulk_general(Problem, Found) *-> Factors = Found ; Factors = none() ).

part(vectors(_, Attributes, Module:Declarations), Problem, Places,
     space(given(Module:attributes(Declared), Examples), vs_vectors:Data, Part)) :-
    pairs_keys_values(Pairs, Attributes, Declarations),
    Table =.. [attributes|Pairs],
    part_problem(Problem, Places, Part),
    maplist(at(Table), Places, Own),
    pairs_keys_values(Own, Some, Declared),
    Data = vectors(vector, Some, Module:Declared),
    problem_examples(Part, Examples).

problem_examples(Problem, Examples) :-
    problem_rows(Problem, Positives, Negatives),
    findall(Example,
            ( member(Rows-Example, [Positives-(+Values), Negatives-(-Values)]),
              member(Row, Rows),
              vector_row(Values, Row)
            ),
            Examples).

% The constraints that are given leave a smaller problem for the others.
members(_, Problem, Hypothesis) :-
    \+ has_positive(Problem),
    Hypothesis = none().
members(Data, Problem, Hypothesis) :-
    Hypothesis \== none(),
    pattern(Data, Hypothesis, Vector),
    \+ problem_collapsed(Problem),
    problem_rows(Problem, _, Negatives),
    foldl(given(Problem), Vector, 1-Negatives-Open, _-Left-[]),
    pairs_keys_values(Open, Places, Constraints),
    projected(Problem, Places, Left, Rest),
    (   problem_property(Rest, endless, attribute(Name, _, _, _))
    ->  throw(error(infinitely_many(members, Name), _))
    ;   member_vector(Rest, Found),
        Constraints = Found
    ).

given(Problem, Constraint, Place-Negatives0-Open0, Next-Negatives-Open) :-
    Next is Place + 1,
    problem_attribute(Problem, Place, Attribute, Known),
    (   ground(Constraint)
    ->  forall(member(Value, Known), must_cover(Attribute, Constraint, Value)),
        covered_rows(Attribute, Place, Constraint, Negatives0, Negatives),
        Open0 = Open
    ;   Negatives = Negatives0,
        Open0 = [Place-Constraint|Open]
    ).

% Vector is Term, with each ground constraint checked and in its usual form.
pattern(vectors(Shape, Attributes, _), Term, Vector) :-
    shaped(Shape, Written, Term),
    (   same_length(Attributes, Written)
    ->  maplist(usual, Attributes, Written, Vector)
    ;   length(Attributes, Count),
        complain(type_error(hypothesis, Term), "write none(), or a list of length ~d", [Count])
    ).

usual(Attribute, Term, Constraint) :-
    Attribute = attribute(Name, _, _, Top),
    (   \+ ground(Term)
    ->  Constraint = Term
    ;   ( Term == Top ; Term == any() )
    ->  Constraint = Top
    ;   kind(Attribute, normal(Term, Constraint))
    ->  true
    ;   complain(domain_error(constraint, Term), "on ~w; the top is ~q", [Name, Top])
    ).

hypothesis(Data, _, Term, Hypothesis) :-
    must_be(ground, Term),
    (   Term == none()
    ->  Hypothesis = Term
    ;   pattern(Data, Term, Vector),
        arg(1, Data, Shape),
        shaped(Shape, Vector, Hypothesis)
    ).

instance(Data, Problem, Instance) :-
    instance_values(Data, Problem, Instance, _, _).

% A value that the language lacks becomes any(). A node that is not below the root
% that the examples reach shows that root not to be the top, and so makes another Problem.
instance_values(Data, Problem0, Instance, Problem, Values) :-
    Data = vectors(Shape, Attributes, _),
    must_be(ground, Instance),
    instance_list(Shape, Attributes, "the instance"-[], Instance, Written),
    (   maplist(instance_value, Attributes, Written, Values)
    ->  Problem = Problem0
    ;   redeclared(Data, Problem0, Written, Problem, Values)
    ).

redeclared(vectors(_, Attributes, Module:Declarations), Problem0, Written, Problem, Values) :-
    problem_examples(Problem0, Examples),
    maplist(arg(1), Examples, Vectors),
    columns(Attributes, Vectors, Columns),
    pairs_keys_values(Pairs, Declarations, Columns),
    maplist(wider(Module), Attributes, Pairs, Written, Wider),
    new_problem(Wider, Examples, Problem),
    maplist(instance_value, Wider, Written, Values).

instance_value(Attribute, Written, Value) :-
    (   Written \== (?),
        kind(Attribute, stranger([Written], _, Error))
    ->  (   Error = domain_error(Domain, _)
        ->  Domain \= under(_),
            Value = any()
        ;   arg(1, Attribute, Name),
            complain(Error, "~w of the instance", [Name])
        )
    ;   Value = Written
    ).

wider(Module, Attribute, Declaration-Column, Value, Wider) :-
    (   instance_value(Attribute, Value, Value)
    ->  Wider = Attribute
    ;   known_values([Value|Column], Values),
        declared_attribute(Module, Declaration, Values, Wider),
        (   \+ instance_value(Wider, Value, _),
            kind(Wider, stranger([Value], _, Error))
        ->  complain(Error, "in the instance", [])
        ;   true
        )
    ).

% A new value that could bring hypotheses counts as declared, unless the values were listed.
verdict(Data, Problem0, Instance, Verdict) :-
    instance_values(Data, Problem0, Instance, Problem1, Values1),
    (   Data = vectors(Shape, _, _:Declarations),
        nth1(Place, Values1, any()),
        \+ ( nth1(Place, Declarations, _:Form), \+ atom(Form) ),
        problem_attribute(Problem1, Place, Attribute, Known),
        ( Known == [] ; kind(Attribute, property(growing)) )
    ->  shaped(Shape, Written, Instance),
        redeclared(Data, Problem0, Written, Problem, Values)
    ;   Problem-Values = Problem1-Values1
    ),
    problem_verdict(Problem, Values, Verdict).

votes(Data, Problem0, Instance, Votes) :-
    instance_values(Data, Problem0, Instance, Problem, Values),
    (   problem_property(Problem, endless, _)
    ->  Votes = none
    ;   problem_votes(Problem, Values, Votes)
    ).

question(Data, Problem, Options0, question(Instance, Votes, Finished)) :-
    arg(1, Data, Shape),
    (   select_option(skip(Instances), Options0, Options1)
    ->  must_be(list, Instances),
        maplist(shaped(Shape), Skip, Instances)
    ;   Options1-Skip = Options0-[]
    ),
    (   select_option(pool(Pool), Options1, Options)
    ->  must_be(list, Pool),
        maplist(pool_values(Data, Problem), Pool, Vectors),
        problem_question(Problem, [pool(Vectors), skip(Skip)|Options],
                         question(Values, Votes, Finished)),
        once(nth1(Row, Vectors, Values)),
        nth1(Row, Pool, Instance)
    ;   problem_question(Problem, [skip(Skip)|Options1], question(Values, Votes, Finished)),
        shaped(Shape, Values, Instance)
    ).

% Of the hypotheses in hand, none but the top covers a node under another root.
pool_values(Data, Problem, Instance, Values) :-
    instance(Data, Problem, Instance),
    Data = vectors(Shape, Attributes, _),
    shaped(Shape, Written, Instance),
    maplist(pool_value, Attributes, Written, Values).

pool_value(Attribute, Written, Value) :-
    ( instance_value(Attribute, Written, Own) -> Value = Own ; Value = any() ).

conditions(vectors(bare, _, _), _, Node, Texts) :-
    findall(Text, ( Node \== any(), format(string(Text), "~q", [Node]) ), Texts).
conditions(vectors(vector, Attributes, _), _, Vector, Texts) :-
    foldl(condition, Attributes, Vector, Texts, []).

condition(Attribute, Constraint, Texts0, Texts) :-
    Attribute = attribute(Name, _, _, Top),
    (   Constraint == Top
    ->  Texts0 = Texts
    ;   kind(Attribute, text(Name, Constraint, Text)),
        Texts0 = [Text|Texts]
    ).
